import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

import sigatlas
from sigatlas.server.chores import tidy
from sigatlas.server.jobs.models import Job
from tests.support.server import FUR


def test_the_fur_regulon_is_among_the_first_three(api, fur_analysis):
    def is_fur(row):
        best = api.rows(f"signature/{row['signature']}/enrichment/")[0]
        return best["name"] == "Fur regulon" and best["q"] < 1e-10 and row["difference"] > 0

    assert any(map(is_fur, api.rows(f"{fur_analysis}signatures/")[:3]))


def test_the_record_says_how_it_was_made(api, fur_analysis, fur_request):
    analysis = api.get(fur_analysis)
    assert analysis.items() >= fur_request.items()
    assert (analysis["control_label"], analysis["treatment_label"]) == ("wild type", "Δfur")
    assert (analysis["status"], analysis["progress"]) == ("done", 1)
    assert analysis["version"] == sigatlas.__version__
    assert analysis["checksums"]["weights"] == api.get(f"model/{analysis['mlmodel']}/")["sha256"]


def test_options_reach_the_core(api, fur_request, ecoli, ecoli_model):
    options = {"test": "welch", "adjustment": "bonferroni"}
    rows = api.rows(api.finish("analysis/", fur_request | options) + "signatures/")
    design = sigatlas.Design(**FUR)
    expected = sigatlas.compare(ecoli_model, ecoli.expression, design, **options).differential
    assert {row["name"]: row["q"] for row in rows} == pytest.approx(expected["q"].to_dict())

    top = api.finish("analysis/", fur_request | {"selection": "top", "top": 4})
    assert sum(row["selected"] for row in api.rows(f"{top}signatures/")) == 4


def test_the_parts_of_a_result_agree(api, fur_analysis):
    selected = [row for row in api.rows(f"{fur_analysis}signatures/") if row["selected"]]
    ids = [row["signature"] for row in selected]
    overlap, genes = api.get(f"{fur_analysis}overlap/"), api.rows(f"{fur_analysis}genes/")
    assert [row["signature"] for row in overlap["signatures"]] == ids
    assert overlap["shared"][0][1] == sum({*ids[:2]} <= {*gene["signatures"]} for gene in genes)
    first = api.get(f"{fur_analysis}activity/")["activity"][0]
    assert (sum(first[2:]) - sum(first[:2])) / 2 == pytest.approx(selected[0]["difference"])
    assert {row["signature"] for row in api.rows(f"{fur_analysis}pathways/")} <= set(ids)


def test_fronts_ask_for_the_papers_selection(api, fur_request, fur_analysis):
    assert api.get(fur_analysis)["options"]["selection"] == "stepwise"
    url = api.finish("analysis/", fur_request | {"fronts": 10})
    assert api.get(url)["options"]["selection"] == "pareto"
    selected = [row for row in api.rows(f"{url}signatures/") if row["selected"]]
    masker = [row["signature"] for row in selected].index(selected[-1]["redundant_with"])
    assert api.get(f"{url}overlap/")["marginal_q"][-1][masker] > 0.05


def test_a_program_has_a_fold_a_share_and_the_signatures_that_it_stands_for(api, fur_analysis):
    rows = api.rows(f"{fur_analysis}signatures/")
    first, programs = rows[0], [row for row in rows if row["non_redundant"]]
    genes = api.rows(f"{fur_analysis}genes/", signatures=first["signature"])
    changes = [gene["difference"] for gene in genes]
    assert max(1, min(changes)) < first["log2_change"] < max(changes)
    assert 0 < first["explained"] <= sum(row["explained"] for row in programs) < 1
    assert {row["explained"] for row in rows[len(programs) :]} == {None}
    echoes = [row["signature"] for row in rows if row["redundant_with"] == first["signature"]]
    assert first["stands_for"] == echoes != []


def test_the_unexplained_genes_changed_and_include_all_outside_the_programs(api, fur_analysis):
    rows = api.rows(f"{fur_analysis}signatures/")
    programs = {row["signature"] for row in rows if row["non_redundant"]}
    changed = api.rows(f"{fur_analysis}genes/", changed="any")
    outside = {gene["name"] for gene in changed if programs.isdisjoint(gene["signatures"])}
    left = {gene["name"] for gene in api.rows(f"{fur_analysis}genes/", unexplained=True)}
    assert set() < outside <= left < {gene["name"] for gene in changed}
    assert "b0584" not in left  # fepA, which Fur represses.


def test_fur_is_less_active_without_its_gene(api, fur_analysis):
    first = api.rows(f"{fur_analysis}regulators/")[0]
    assert (first["regulator"], first["activity"] < 0, first["q"] < 0.05) == ("Fur", True, True)


def test_one_against_one_has_no_p_values_and_every_part_still_answers(api, fur_request):
    pair = {role: fur_request[role][:1] for role in FUR}
    url = api.finish("analysis/", fur_request | pair)
    rows = api.rows(f"{url}signatures/")
    assert {row["p"] for row in rows} == {None}
    assert rows[0]["non_redundant"]
    assert "Fur" in rows[0]["label"]
    assert api.rows(f"{url}genes/")[0]["standard_name"] == "fur"
    assert api.rows(f"{url}genes/", unexplained=True) == []
    assert {row["q"] for row in api.rows(f"{url}pathways/")} == {None}
    assert api.get(f"{url}overlap/")["shared"][0][0] == rows[0]["size"]
    assert len(api.get(f"{url}activity/")["activity"]) == sum(row["selected"] for row in rows)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"control": []}, "control group is empty"),
        ({"treatment": []}, "treatment group is empty"),
        ({"treatment": ["fur__wt_fe__1"]}, "both control and treatment: fur__wt_fe__1"),
        ({"treatment": ["toy1"]}, "another organism, Exemplum fictum"),
        ({"treatment": [987654]}, "treatment: There is no sample with id 987654"),
        ({"treatment": [10**30]}, "There is no sample"),
        ({"treatment": ["x"]}, "treatment: A valid integer"),
        ({"treatment": [1] * 10_001}, "at most 10000 ids"),
        ({"treatment": ["ica__gth__1"], "test": "welch"}, "at least two samples"),
        ({"mlmodel": 987654}, "There is no model with id 987654"),
        ({"mlmodel": None}, "mlmodel"),
        ({"q_cutoff": 0.5}, "at most 0.05"),
        ({"fronts": 0}, "at least 1"),
    ],
)
def test_a_bad_request_names_its_cause_and_starts_nothing(
    api, fur_request, sample_id, change, cause
):
    body = fur_request | change
    body["treatment"] = [sample_id.get(sample, sample) for sample in body["treatment"]]
    assert cause in api.post("analysis/", body, status=400)["detail"]
    assert not Job.objects.exists()


def test_a_heatmap_puts_replicates_side_by_side(api, mlmodel, sample_id):
    conditions = ["fur__wt_fe", "ica__gth", "acid__wt_ph5"]
    samples = [sample_id[f"{name}__{replicate}"] for replicate in (1, 2) for name in conditions]
    matrix = api.get(api.finish("heatmap/", {"mlmodel": mlmodel, "samples": samples}) + "activity/")
    ordered = [matrix["samples"][position]["condition"] for position in matrix["sample_order"]]
    assert ordered[::2] == ordered[1::2]
    assert sorted(matrix["signature_order"]) == list(range(len(matrix["signatures"])))


def test_old_heatmaps_are_dropped_and_analyses_are_not(api, fur_request, fur_analysis):
    request = {"mlmodel": fur_request["mlmodel"], "samples": fur_request["control"]}
    old = api.finish("heatmap/", request)
    Job.objects.update(created_at=timezone.now() - timedelta(days=8))
    tidy()
    api.get(old, status=404)
    api.get(fur_analysis)


def test_ids_are_unguessable(api, fur_analysis):
    assert uuid.UUID(api.get(fur_analysis)["id"]).version == 4
