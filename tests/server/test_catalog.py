import io

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from sigatlas.server.catalog.models import Organism
from tests.support.packs import write_toy_pack


def names(rows, field="name"):
    return [row[field] for row in rows]


@pytest.mark.parametrize("parameter", ["search", "autocomplete"])
@pytest.mark.parametrize("text", ["fepA", "FEPA", " b0584 ", "feuB", "945193"])
def test_a_gene_is_found_by_any_of_its_names(api, parameter, text):
    assert api.rows("gene/", **{parameter: text})[0]["standard_name"] == "fepA"


def test_a_symbol_outranks_a_mention_in_a_description(api):
    assert names(api.rows("gene/", search="fur"), "standard_name") == ["fur", "uof"]


@pytest.mark.parametrize("encoding", ["json", "form"])
def test_many_genes_are_read_by_post(api, gene_id, encoding):
    ids = f"{gene_id['fur']},{gene_id['fepA']}"
    body, kind = {
        "json": (f'{{"pk__in": "{ids}"}}', "application/json"),
        "form": (f"pk__in={ids}", "application/x-www-form-urlencoded"),
    }[encoding]
    genes = api.client.post("/api/v1/gene/", body, content_type=kind).json()["results"]
    assert names(genes, "standard_name") == ["fepA", "fur"]
    assert genes[0]["external_url"] == "https://www.ncbi.nlm.nih.gov/gene/945193"


@pytest.mark.parametrize(
    "query",
    [
        {"accession": "GSE54900"},
        {"search": "iron chelator"},
        {"search": "∆FUR"},
        {"autocomplete": "GSE549"},
        {"annotation": "Genotype:Δfur"},
    ],
)
def test_the_fur_experiment_is_found(api, query):
    [experiment] = api.rows("experiment/", **query)
    assert experiment["accession"] == "GSE54900"
    assert len(experiment["samples"]) == 8


def test_annotation_filters_take_any_value_of_every_name(api):
    wanted = ["Genotype:Δfur", "Genotype:wild type", "Supplement:FeCl2 (0.1mM)"]
    assert set(names(api.rows("sample/", annotation=wanted), "condition")) == {
        "wt_fe",
        "delfur_fe2",
    }
    assert "name:value" in api.get("sample/", status=400, annotation="Δfur")["detail"]


@pytest.mark.parametrize(("resource", "count"), [("gene", 200), ("sample", 6), ("experiment", 1)])
def test_lists_filter_by_organism(api, resource, count):
    assert api.get(f"{resource}/", organism=Organism.objects.get(slug="toy").id)["count"] == count


def test_activity_rows_are_the_matrix_cells(api, mlmodel, sample_id, ecoli, ecoli_model):
    signatures = {row["id"]: row["name"] for row in api.rows("signature/", mlmodel=mlmodel)[5:8]}
    samples = {sample_id[name]: name for name in ["fur__wt_fe__1", "ica__gth__2"]}
    rows = api.rows(
        "activity/", samples=",".join(map(str, samples)), signatures=",".join(map(str, signatures))
    )
    found = {(signatures[row["signature"]], samples[row["sample"]]): row["value"] for row in rows}
    activity = ecoli_model.activity(ecoli.expression)
    assert len(found) == 6
    assert found == pytest.approx({cell: activity.loc[cell] for cell in found})


def test_edges_span_a_gene_and_its_neighbours(api, mlmodel, gene_id, ecoli_model):
    weights = ecoli_model.weights
    near = weights[weights.corrwith(weights.loc["b0584"], axis=1).abs() >= 0.5]
    expected = ((near.T.corr().abs() >= 0.5).sum(axis=None) - len(near)) / 2
    edges = api.rows("edge/", mlmodel=mlmodel, genes=gene_id["fepA"])
    assert len(edges) == expected
    assert names(edges, "weight") == sorted(names(edges, "weight"), reverse=True)


def test_related_genes_gives_whole_signatures(api, mlmodel, gene_id):
    holders = api.rows(f"gene/{gene_id['fepA']}/signatures/", mlmodel=mlmodel)
    assert (
        len(api.rows("participation/", mlmodel=mlmodel, gene=gene_id["fepA"])) == len(holders) > 1
    )
    related = api.rows("participation/", mlmodel=mlmodel, **{"related-genes": gene_id["fepA"]})
    assert len(related) == sum(names(holders, "size"))


def test_a_signature_explains_itself(api, mlmodel):
    [signature] = api.rows("signature/", mlmodel=mlmodel, name="Sig039pos")
    url = f"signature/{signature['id']}/"
    genes = api.rows(f"{url}genes/")
    evidence = [row for row in api.rows(f"{url}enrichment/") if row["names_signature"]]
    experiments = api.rows(f"{url}experiments/")

    assert len(genes) == signature["size"]
    assert "entCEBAH" in names(genes, "operon")
    assert signature["label"].lower() == " · ".join(names(evidence)).lower()
    assert all(len(row["genes"]) == row["shared"] for row in evidence)
    assert names(experiments, "range") == sorted(names(experiments, "range"), reverse=True)
    values = names(experiments[0]["samples"], "value")
    assert experiments[0]["range"] == max(values) - min(values)
    assert signature in api.rows("signature/", search="iron")


def test_a_gene_moves_most_where_it_was_deleted(api, mlmodel, toy_model, gene_id):
    url = f"gene/{gene_id['fur']}/experiments/"
    assert api.rows(url, mlmodel=mlmodel)[0]["accession"] == "GSE54900"
    assert "different organisms" in api.get(url, status=400, mlmodel=toy_model)["detail"]


def test_downloads_hold_the_packs_numbers(api, toy_model, tmp_path):
    pack = write_toy_pack(tmp_path / "toy")
    model = pack.model()
    expected = {
        "expression": pack.expression,
        "weights": model.weights,
        "activity": model.activity(pack.expression),
    }
    for name, table in expected.items():
        text = api.text(f"download/{name}/", mlmodel=toy_model)
        assert_frame_equal(pd.read_table(io.StringIO(text), index_col=0), table)
    first = api.text("download/signatures/", mlmodel=toy_model).splitlines()[0].split("\t")
    assert first == ["Node1pos", "Planted", *pack.genes.index[:8]]


def test_annotations_download_with_the_chosen_columns(api, mlmodel, toy_model):
    lines = api.text(
        "download/annotations/", mlmodel=mlmodel, column=["pH", "Genotype"]
    ).splitlines()
    assert lines[0] == "sample\texperiment\tcondition\tpH\tGenotype"
    assert "fur__delfur_fe2__1\tGSE54900\tdelfur_fe2\t7\tΔfur" in lines
    assert "\t'=SUM(A1)" in api.text("download/annotations/", mlmodel=toy_model)
    refusal = api.get("download/annotations/", status=400, mlmodel=mlmodel, column="Mood")
    assert "no annotation named Mood" in refusal["detail"]
