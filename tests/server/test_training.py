import pandas as pd
import pytest

import sigatlas
from sigatlas.server.catalog.loading import load
from sigatlas.server.catalog.models import Compendium, MLModel
from sigatlas.server.jobs import lifecycle, recovery, runner
from sigatlas.server.jobs.attempt import Attempt
from sigatlas.server.jobs.models import Job, Message
from sigatlas.server.training import work
from tests.support.experiments import as_file

ENSEMBLE = {"method": "eadage", "nodes": 6, "members": 3, "epochs": 8, "seed": 4}


@pytest.fixture
def compendium(db):
    return Compendium.objects.get(slug="precise").id


@pytest.fixture
def ensemble(api, compendium):
    """An eADAGE run that has been split into its members, and its URL."""
    path = api.finish("training/", {"compendium": compendium, **ENSEMBLE})
    return Job.objects.get(kind="training"), path


def run_queued():
    while job := Job.objects.filter(status="queued").first():
        runner.run(job.id)


def weights_of(training):
    return load(MLModel.objects.get(id=training["mlmodel"])).core.weights


def test_models_come_best_first_with_their_scorecards(api, mlmodel):
    listed = api.rows("model/", compendium=api.get(f"model/{mlmodel}/")["compendium"])
    assert [row["slug"] for row in listed] == ["ecoli-ica", "ecoli-eadage", "ecoli-adage"]
    summary = listed[-1]["scorecard"]["collections"][0]
    sets = [
        row for row in api.rows(f"model/{mlmodel}/scorecard/") if row["collection"] == "Regulons"
    ]
    assert (len(sets), sum(row["recovered"] for row in sets)) == (139, summary["recovered"])


def test_two_models_fur_signatures_are_matched(api, mlmodel, toy_model):
    best = api.rows("model/")[0]["id"]
    fur = [
        row for row in api.rows(f"model/{mlmodel}/matches/", other=best) if "Fur" in row["label"]
    ]
    assert fur[0]["matched"]
    assert "Fur" in api.get(f"signature/{fur[0]['other']}/")["label"]
    refusal = api.get(f"model/{mlmodel}/matches/", status=400, other=toy_model)
    assert "0 genes in common" in refusal["detail"]


def test_training_gives_the_weights_that_python_does_and_a_usable_model(
    api, compendium, ecoli, fur_request
):
    request = {"compendium": compendium, "method": "ica", "nodes": 20, "seed": 3}
    first, second = (api.get(api.finish("training/", request)) for _ in range(2))
    expected = sigatlas.train(ecoli.expression, nodes=20, seed=3)
    pd.testing.assert_frame_equal(weights_of(first), expected)
    assert api.get(f"model/{second['mlmodel']}/")["title"] == "ICA-20 (2)"
    analysis = api.finish("analysis/", fur_request | {"mlmodel": first["mlmodel"]})
    assert any("Fur regulon" in row["label"] for row in api.rows(f"{analysis}signatures/")[:3])

    path = f"model/{first['mlmodel']}/"
    assert api.delete(path).status_code == 204
    assert not api.get(analysis)["has_model"]
    assert "1 added model" in api.delete("pack/ecoli/").json()["detail"]


def test_a_request_that_cannot_work_is_refused_at_once(api, compendium, mlmodel):
    refusal = api.post("training/", {"compendium": compendium, "nodes": 500}, 400)
    assert "at most 277 nodes" in refusal["detail"]
    assert "came with its pack" in api.delete(f"model/{mlmodel}/").json()["detail"]


def test_members_are_jobs_of_their_own_on_the_long_queue(
    api, compendium, ecoli, settings, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        path = api.finish("training/", {"compendium": compendium, **ENSEMBLE})
    assert list(Message.objects.values_list("queue", flat=True)) == ["long"] * 4
    members = list(Job.objects.filter(kind="member").order_by("-part"))
    runner.run(members[0].id)
    halfway = api.get(path)
    assert (halfway["status"], halfway["stage"]) == ("running", "1 of 3 parts are done")
    assert 0.3 < halfway["progress"] < 0.34
    run_queued()
    pd.testing.assert_frame_equal(
        weights_of(api.get(path)), sigatlas.train(ecoli.expression, **ENSEMBLE)
    )
    assert [job.kind for job in Job.objects.all()] == ["training"]


@pytest.mark.parametrize("interruption", ["cancel", "dead worker", "failed member"])
def test_an_interrupted_ensemble_trains_only_the_missing_members(
    api, ensemble, monkeypatch, interruption
):
    whole, path = ensemble
    first, second, _ = whole.parts.order_by("part")
    runner.run(first.id)
    attempt = Attempt.claim(second.id)
    if interruption == "dead worker":
        recovery.requeue_abandoned()
    else:
        api.post(f"{path}cancel/") if interruption == "cancel" else attempt.fail("No memory.")
        assert api.get(path)["error"] == ("" if interruption == "cancel" else "No memory.")
        assert not Job.objects.filter(status__in=lifecycle.UNFINISHED).exists()
        api.post(f"{path}resume/")

    trained, train_member = [], work.train_member
    monkeypatch.setattr(work, "train_member", lambda *a: trained.append(a[2]) or train_member(*a))
    run_queued()
    assert (api.get(path)["status"], sorted(trained)) == ("done", [1, 2])


def test_imported_weights_keep_their_values_and_node_names(api, compendium, ecoli):
    weights = ecoli.weights["ecoli-ica"].iloc[:, :3].set_axis(["Fur", "Crp", "x"], axis=1) / 7
    form = {"compendium": compendium, "file": as_file(weights.to_csv(), "M.csv")}
    added = api.send("model/", form, 201)
    assert (added["slug"], added["is_added"]) == ("ecoli-imported-3", True)
    pd.testing.assert_frame_equal(weights_of({"mlmodel": added["id"]}), weights)
    assert api.rows("signature/", mlmodel=added["id"])[0]["name"] == "Furpos"
    assert api.patch(f"model/{added['id']}/", {"title": "Ours"})["title"] == "Ours"
