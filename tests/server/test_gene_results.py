"""An analysis's genes: the filters, the file, the plots and one gene's values."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.support.experiments import CONTROL, PLANTED, TREATMENT
from tests.support.sharing import analyse, share, upload

NOVEL = "=my novel RNA"


@pytest.fixture
def analysis(api, counts, mlmodel):
    counts.loc[NOVEL] = [100, 110, 90, 1600, 1500, 1700]
    counts.loc["silent"] = 0
    return analyse(api, upload(api, counts, f"model/{mlmodel}/"))


def test_the_filters_agree_with_the_whole_table(api, analysis):
    def names(**filters):
        return [row["name"] for row in api.rows(analysis + "genes/", **filters)]

    genes = pd.DataFrame(api.rows(analysis + "genes/")).set_index("name")
    changed, planted = genes[genes["q"] <= 0.05], api.rows(analysis + "signatures/")[0]
    assert names(changed="any") == changed.index.tolist()
    assert names(changed="up") == changed.index[changed["difference"] > 0].tolist()
    assert names(changed="down") == changed.index[changed["difference"] < 0].tolist()
    assert names(tested="false") == genes.index[genes["untested"] != ""].tolist()
    assert "silent" in names(tested="false")
    assert planted["name"] == PLANTED
    assert len(names(signatures=planted["signature"])) == planted["size"]
    assert names(search="FUR")[0] == "b0683"
    assert names(search="rna (novel") == names(search="novel", changed="down", ordering="q") == []
    assert names(search="rna NOVEL", changed="up", signatures="") == [NOVEL]
    assert_allclose(
        genes["p"][names(ordering="-p")], genes["p"].sort_values(ascending=False), rtol=0
    )
    assert "ordering" in api.get(analysis + "genes/", 400, ordering="signatures")["detail"]


def test_a_gene_that_the_organism_lacks_is_tested_plotted_and_downloaded(api, analysis):
    [row] = api.rows(analysis + "genes/", search=NOVEL)
    assert (row["gene"], row["symbol"], row["signatures"]) == (None, NOVEL, [])
    assert row["difference"] == pytest.approx(4, abs=0.1)

    plot = pd.DataFrame(api.get(analysis + "gene_plot/")).set_index("names")
    tested = pd.DataFrame(api.rows(analysis + "genes/", tested="true")).set_index("name")
    numbers = ["difference", "p", "q", "level"]
    assert (plot.index.tolist(), plot.at["b0683", "symbols"]) == (tested.index.tolist(), "fur")
    assert_allclose(plot[numbers], tested[numbers], rtol=1e-3)

    samples = pd.DataFrame(api.get(analysis + "gene_values/", gene=NOVEL)["samples"])
    assert samples["name"].tolist() == CONTROL + TREATMENT
    assert samples["group"].tolist() == ["wt"] * 3 + ["ko"] * 3
    assert np.diff(samples.groupby("role")["value"].mean()) == pytest.approx(4, abs=0.1)
    assert samples["value"].mean() == pytest.approx(row["level"])
    api.get(analysis + "gene_values/", 404, gene="absent")

    file = pd.read_table(io.StringIO(api.text(analysis + "download/genes/", search="novel rna")))
    assert file["gene"].tolist() == [f"'{NOVEL}"]
    assert file["q"].tolist() == pytest.approx([row["q"]], rel=1e-4)

    top = api.get(analysis + "overview/")["genes"]
    assert row in top["up"]
    assert top["up_count"] == api.get(analysis + "genes/", changed="up")["count"]


def test_public_samples_have_values_too(api, fur_analysis, ecoli_model):
    samples = api.get(fur_analysis + "gene_values/", gene="b0683")["samples"]
    expected = ecoli_model.compendium.loc["b0683", [sample["name"] for sample in samples]]
    assert_allclose([sample["value"] for sample in samples], expected)


def test_values_by_sample_are_shared_with_the_dataset_and_not_the_analysis(people, counts, mlmodel):
    owner, member = people["owner"], people["member"]
    dataset = upload(owner, counts, f"model/{mlmodel}/")
    analysis = analyse(owner, dataset)
    share(owner, analysis, with_lab=True)
    assert member.get(analysis + "gene_plot/") == owner.get(analysis + "gene_plot/")
    for gene in ("b0683", "absent"):
        member.get(analysis + "gene_values/", 403, gene=gene)
    share(owner, dataset, with_lab=True)
    assert len(member.get(analysis + "gene_values/", gene="b0683")["samples"]) == 6
