"""An organism from what a lab has, and more for it later."""

import pandas as pd

from sigatlas.server.catalog.loading import load_organism
from sigatlas.server.catalog.models import Organism
from sigatlas.server.jobs import runner
from tests.support.experiments import as_file
from tests.support.packs import new_organism_texts
from tests.support.public_counts import unpacked

# Cytoplasmic translation, which is a kind of translation.
EGGNOG = "#query\tGOs\n" + "".join(f"BUG_{number:03}\tGO:0002181\n" for number in range(10))


def added(api, organism, **texts):
    form = {role: as_file(text, f"{role}.txt") for role, text in texts.items()}
    started = api.send("install/organism/", form | {"organism": organism})
    runner.run(started["id"])
    done = api.get(f"install/{started['id']}/")
    assert done["status"] == "done", done["error"]
    return done["name"]


def test_go_terms_and_a_compendium_can_follow_the_genes(api):
    texts = new_organism_texts()
    assert added(api, "Bugus novus", genes=texts["genes"]) == "bugus-novus"
    assert added(api, "Bugus novus", go=EGGNOG) == "bugus-novus-sets"
    sets = load_organism(Organism.named("bugus-novus")).core.gene_sets.of_kind("process")
    assert sets.sizes[["cytoplasmic translation", "translation"]].tolist() == [10, 10]

    name = added(api, "bugus-novus", matrix=texts["matrix"], samples=texts["samples"])
    assert api.get(f"pack/{name}/")["organisms"] == ["bugus-novus"]
    dataset = api.read(api.send("dataset/", {"files": as_file(texts["matrix"])}))
    request = {"dataset": dataset["id"], "control": "rest", "treatment": "heat"}
    analysis = api.finish("analysis/", request)
    assert "translation" in api.rows(f"{analysis}signatures/")[0]["label"].lower()
    assert api.get(analysis)["model_title"].startswith("ICA")

    before = api.rows(f"{analysis}genes/")
    for pack in (name, "bugus-novus", "bugus-novus-sets"):
        assert api.delete(f"pack/{pack}/").status_code == 204
    assert api.rows(f"{analysis}genes/") == before


def test_an_organism_may_have_the_name_of_a_pack_that_is_not_installed(api):
    assert added(api, "Yeast", genes=new_organism_texts()["genes"]) == "yeast-local"
    assert Organism.named("yeast").common_name == "Yeast"
    assert not api.get("pack/yeast/")["is_installed"]


def test_files_without_genes_need_an_installed_organism(api):
    form = {"organism": "Bugus novus", "go": as_file(EGGNOG)}
    assert "give its genes" in api.send("install/organism/", form, 400)["detail"]


def test_e_faecium_is_added_from_its_gff3_alone_and_analysed(api, reference_data, tmp_path):
    folder = unpacked(reference_data, "SBRG/iModulonMiner_2.0", tmp_path)
    folder /= "3_MultiModulon_Enterococcus/Input_Data/Enterococcus_faecium"
    gff = (folder / "ref_genome/genomic.gff").read_text()
    assert added(api, "Enterococcus faecium", genes=gff) == "enterococcus-faecium"

    counts = pd.read_csv(folder / "expression_matrices/counts.csv", index_col=0).iloc[:, :3].round()
    raised = counts.mean(axis=1).sort_values().index[len(counts) // 2]
    treated = counts.copy()
    treated.loc[raised] *= 1000
    table = pd.concat([counts, treated], axis=1)
    table.columns = [f"{group}_{number}" for group in ("rest", "heat") for number in (1, 2, 3)]
    dataset = api.read(api.send("dataset/", {"files": as_file(table.to_csv(), "counts.csv")}))
    request = {"dataset": dataset["id"], "control": "rest", "treatment": "heat"}
    top = max(
        api.rows(api.finish("analysis/", request) + "genes/"),
        key=lambda row: row["difference"] or 0,
    )
    gene = api.get(f"gene/{top['gene']}/")
    assert gene["organism"] == Organism.named("Enterococcus faecium").id
    assert gene["systematic_name"] == raised.removeprefix("gene-")
    assert gene["description"]
