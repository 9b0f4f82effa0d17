"""An analysis runs with whatever is there, and says what was not."""

import pytest

from sigatlas.server.jobs.models import Job
from tests.support.experiments import PLANTED, as_file, result_table
from tests.support.sharing import analyse, share, whole_overview


def send(api, table, **form):
    dataset = api.read(api.send("dataset/", {"files": as_file(table.to_csv()), **form}))
    assert dataset["error"] == ""
    return f"dataset/{dataset['id']}/"


def gaps_of(reply):
    return {gap["step"] for gap in reply["gaps"]}


def assert_every_part_answers(api, analysis):
    parts = "signatures genes pathways gsea overlap activity checks method gene_plot receipt"
    parts += " regulators"
    for part in [*parts.split(), "download/report", "download/tables", "download/genes"]:
        assert api.call("GET", f"{analysis}{part}/").status_code == 200, part


@pytest.fixture
def planted(ecoli_model):
    return ecoli_model.signatures.sets.genes_of(PLANTED)


@pytest.fixture
def foreign(counts):
    return counts.rename(index="my{}x".format)


def test_without_a_model_the_other_steps_run(api, counts):
    analysis = analyse(api, send(api, counts), mlmodel=None)
    overview, shown = whole_overview(api, analysis), api.get(analysis)
    assert (shown["has_signatures"], gaps_of(shown)) == (False, {"signatures"})
    assert (overview["search"]["status"], overview["mona"]["status"]) == ("done", "done")
    assert overview["signatures"] == api.rows(analysis + "signatures/") == []
    assert api.rows(analysis + "gsea/")[0]["q"] < 0.05
    assert "with a model" in api.get(analysis + "genes/", 404, unexplained=True)["detail"]
    assert_every_part_answers(api, analysis)


def test_without_an_organism_there_are_genes(api, foreign, planted):
    dataset = send(api, foreign)
    assert (api.get(dataset)["organism"], api.get(dataset)["mlmodel"]) == (None, None)
    assert "myb0002x" in api.get(dataset + "summary/")["organism_note"]
    analysis = analyse(api, dataset)
    overview = whole_overview(api, analysis)
    assert (api.get(analysis)["organism"], overview["search"], overview["mona"]) == (None,) * 3
    assert gaps_of(overview) == {"signatures", "gene_sets", "search", "processes"}
    assert {row["name"][2:-1] for row in overview["genes"]["up"]} <= set(planted)
    assert_every_part_answers(api, analysis)
    api.post(analysis + "overview/resume/")
    for resource in ("search/", "contrast/"):
        assert "organism" in api.post(resource, {"analysis": analysis.split("/")[1]}, 400)["detail"]


def test_own_gene_sets_serve_gsea_and_mona_even_once_deleted(api, foreign, planted):
    others = foreign.index[~foreign.index.isin([f"my{gene}x" for gene in planted])]
    sets = {f"set {n}": others[n * 40 : n * 40 + 40] for n in range(20)}
    sets["planted"] = [f"my{gene}x" for gene in planted]
    gmt = "".join("\t".join([name, "", *genes]) + "\n" for name, genes in sets.items())
    file = api.send("genesetfile/", {"file": as_file(gmt, "lab.gmt"), "organism": "none"}, 201)
    analysis = analyse(api, send(api, foreign), gene_sets=file["id"])
    api.delete(f"genesetfile/{file['id']}/")
    overview = whole_overview(api, analysis)
    assert api.rows(analysis + "gsea/")[0]["name"] == "planted"
    assert [row["term"] for row in overview["processes"]] == ["planted"]
    assert gaps_of(overview) == {"signatures", "search"}
    assert_every_part_answers(api, analysis)


def test_a_result_table_needs_no_design(api, counts, mlmodel):
    dataset = send(api, result_table(counts), mlmodel=mlmodel)
    summary = api.get(dataset + "summary/")
    assert (summary["content"], summary["samples"], summary["kind"]) == ("results", [], None)
    api.get(dataset + "quality/", 404)
    request = {"dataset": dataset.split("/")[1]}
    assert sum(api.post("analysis/trial/", request)["p_histogram"]) > 3000
    assert "no samples" in api.post("analysis/", request | {"blocks": ["day"]}, 400)["detail"]
    analysis = api.finish("analysis/", request)
    api.patch(dataset, {"name": "new", "annotations": {"day": {"a": "1"}}})
    shown = api.get(analysis)
    assert (shown["has_samples"], shown["signatures_from_changes"]) == (False, True)
    assert not shown["sheet_changed"]
    api.delete(dataset)
    overview = whole_overview(api, analysis)
    assert (overview["signatures"][0]["name"], overview["search"]["status"]) == (PLANTED, "done")
    assert_every_part_answers(api, analysis)
    api.get(analysis + "gene_values/", 404, gene="b0683")
    saved = [api.post("contrast/", {"analysis": shown["id"]}, status) for status in (201, 200)]
    assert saved[0]["id"] == saved[1]["id"]


def test_a_result_tables_name_stays_with_its_dataset(people, counts):
    owner, member = people["owner"], people["member"]
    dataset = send(owner, result_table(counts), name="confidential")
    analysis = owner.finish("analysis/", {"dataset": dataset.split("/")[1]})
    share(owner, analysis, with_lab=True)
    whole_overview(member, analysis)
    for part in ("", "overview/", "method/", "checks/", "download/report/"):
        text = member.text(analysis + part)
        assert ("confidential" in text, "counts.txt" in text) == (False, False), part
    member.get(analysis + "receipt/", 403)


def test_the_organism_can_be_corrected(api, counts):
    dataset = send(api, counts, organism="none")
    without = analyse(api, dataset)
    assert api.get(without)["organism"] is None
    for wanted in ("guess", api.rows("organism/")[0]["slug"]):
        shown = api.read(api.patch(dataset, {"organism": wanted}))
        assert (shown["organism_name"], shown["organism_guessed"]) == ("E. coli", wanted == "guess")
    assert api.get(analyse(api, dataset))["has_signatures"]
    assert api.get(without)["sheet_changed"]
    assert "Choose from" in api.patch(dataset, {"organism": "unicorn"}, 400)["detail"]


def test_the_model_is_chosen_without_reading_again(api, counts, mlmodel, toy_model):
    dataset = send(api, counts)
    before = api.get(dataset)
    assert (
        api.get(analyse(api, dataset, mlmodel=mlmodel))["mlmodel"] == mlmodel != before["mlmodel"]
    )
    assert api.patch(dataset, {"mlmodel": mlmodel}) == before | {"mlmodel": mlmodel}
    assert api.patch(dataset, {"mlmodel": None}) == before
    assert Job.objects.filter(kind="reading").count() == 1
    request = {"dataset": before["id"], "control": "wt", "treatment": "ko", "mlmodel": toy_model}
    assert "not for E. coli" in api.post("analysis/", request, 400)["detail"]
