"""An analysis's page outlives changes to its dataset and its model."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.uploading import analyse, compare_button, type_in, upload
from tests.support.experiments import PLANTED, SHEET


@pytest.fixture
def dataset(server, counts):
    return upload(server, counts, SHEET)


def test_a_deleted_dataset_leaves_its_analysis_whole(page, server, dataset):
    analysis = analyse(server, dataset)
    page.goto(f"/data/{dataset}")
    page.get_by_role("button", name="Delete Counts").click()
    expect(page.get_by_role("list", name="What is deleted")).to_contain_text("Counts")
    expect(page.get_by_role("list", name="What stays")).to_contain_text("analys")
    audit(page)
    page.get_by_role("button", name="Delete", exact=True).click()
    page.locator(f"a[href='/analysis/{analysis}']").click()

    expect(page.get_by_text("The dataset was deleted")).to_be_visible()
    expect(page.get_by_role("link", name="Change samples or options")).to_have_count(0)
    for tab, text in {"Quality": "ko_3", "Gene ids": "b0002"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel")).to_contain_text(text)


def test_a_tick_deletes_the_analyses_too(page, server, dataset):
    analysis = analyse(server, dataset)
    page.goto(f"/data/{dataset}")
    page.get_by_role("button", name="Delete Counts").click()
    page.get_by_label("Delete my analyses of it too").check()
    expect(page.get_by_role("list", name="What is deleted")).to_contain_text("analys")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("heading", name="My data")).to_be_visible()
    assert server.send("GET", f"/api/v1/analysis/{analysis}/").status_code == 404


def test_changing_samples_says_when_they_are_not_those_analysed(page, server, dataset):
    page.goto(f"/analysis/{analyse(server, dataset)}")
    page.get_by_role("link", name="Change samples or options").click()
    notice = page.get_by_text("no longer the samples and groups that ko against wt analysed")
    expect(compare_button(page)).to_be_enabled()
    expect(notice).to_have_count(0)
    type_in(page, "group of wt_3", "ko")
    expect(notice).to_be_visible()
    page.go_back()
    expect(page.get_by_text("have been changed since this analysis")).to_be_visible()
    page.get_by_role("link", name="Change samples or options").click()
    expect(notice).to_be_visible()


def test_without_its_model_signatures_are_plain_names(page, server, dataset):
    installed = server.api(f"model/{server.api(f'dataset/{dataset}/')['mlmodel']}/")
    weights = server.read(f"/api/v1/download/weights/?mlmodel={installed['id']}")
    form = {"compendium": installed["compendium"], "title": "Trial"}
    model = server.api("model/", files={"file": ("trial.tsv", weights)}, data=form)["id"]
    changed = server.send("PATCH", f"/api/v1/dataset/{dataset}/", json={"mlmodel": model})
    server.complete(changed.json()["reading"])
    analysis = analyse(server, dataset)
    assert server.send("DELETE", f"/api/v1/model/{model}/?force=true").ok

    page.goto(f"/analysis/{analysis}")
    expect(page.get_by_text("Model: Trial")).to_be_visible()
    expect(page.get_by_text("The model was deleted")).to_be_visible()
    expect(page.get_by_role("region", name="Signatures")).to_contain_text(PLANTED)
    expect(page.get_by_role("region", name="Programs that changed")).to_contain_text("higher")
    for tab in ("Genes", "Pathways", "GSEA"):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel").get_by_role("table")).to_be_visible()
        expect(
            page.locator("main a[href^='/signatures/'], main a[href^='/network']")
        ).to_have_count(0)
