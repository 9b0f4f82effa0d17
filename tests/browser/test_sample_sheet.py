"""The sample sheet shows what is saved, and that is what is compared."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.uploading import compare, compare_button, pick, type_in, upload
from tests.support.experiments import SHEET


@pytest.fixture
def open_dataset(page, server, counts):
    def with_sheet(sheet=SHEET, samples=counts.columns):
        dataset = upload(server, counts[samples], sheet)
        page.goto(f"/data/{dataset}")
        expect(compare_button(page)).to_be_enabled()
        return dataset

    return with_sheet


def analysed(page, server):
    page.wait_for_url("**/analysis/*")
    analysis = server.api(f"analysis/{re.search('analysis/([^?]+)', page.url)[1]}/")
    return analysis["control_names"], analysis["treatment_names"]


def test_the_first_click_after_typing_saves_and_then_compares(page, server, open_dataset):
    open_dataset()
    page.get_by_label("group of wt_3").fill("ko")
    compare_button(page).click(delay=200)
    assert analysed(page, server) == (["wt_1", "wt_2"], ["wt_3", "ko_1", "ko_2", "ko_3"])


def test_an_edit_that_ends_the_chosen_group_is_shown_before_comparing(page, open_dataset):
    open_dataset(samples=["wt_1", "wt_2", "ko_1"])
    page.get_by_label("group of ko_1").fill("mutant")
    compare_button(page).click()
    expect(page.get_by_text("it changed the choices above")).to_be_visible()
    expect(page.get_by_label("Treatment")).to_have_value("mutant")
    compare(page)


@pytest.mark.usefixtures("refusals")
def test_a_failed_edit_says_so_at_its_cell_and_blocks_comparing(page, server, open_dataset):
    dataset = open_dataset()
    page.route(f"**/dataset/{dataset}/", lambda route: route.abort())
    page.get_by_label("group of wt_3").fill("ko")
    compare_button(page).click()
    row = page.get_by_role("row", name="Use wt_3")
    expect(row.get_by_role("alert")).to_contain_text("Not saved. The server did not answer.")
    expect(compare_button(page)).to_be_disabled()
    audit(page)
    row.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("group of wt_3")).to_have_value("wt")
    expect(compare_button(page)).to_be_enabled()

    type_in(page, "group of wt_3", "other")
    expect(row.get_by_role("alert")).to_be_visible()
    page.unroute_all()
    row.get_by_role("button", name="Try again").click()
    compare_button(page).click()
    assert analysed(page, server) == (["wt_1", "wt_2"], ["ko_1", "ko_2", "ko_3"])


def test_a_correction_in_the_sheets_own_column_changes_the_groups(page, server, open_dataset):
    open_dataset(SHEET.replace("group", "Condition"))
    type_in(page, "Condition of ko_1", "WT")
    expect(page.get_by_label("group of ko_1")).to_have_value("wt")
    expect(page.get_by_label("Control").locator("option")).to_have_text(["wt", "ko"])
    compare(page)
    assert analysed(page, server) == (["wt_1", "wt_2", "wt_3", "ko_1"], ["ko_2", "ko_3"])


def test_a_group_typed_in_capitals_shows_as_it_was_saved(page, open_dataset):
    open_dataset()
    type_in(page, "group of wt_2", "WT")
    expect(page.get_by_label("group of wt_2")).to_have_value("wt")
    expect(page.get_by_label("Control").locator("option")).to_have_text(["wt", "ko"])


@pytest.mark.usefixtures("refusals")
def test_unticking_down_to_one_sample_leaves_a_way_back(page, open_dataset):
    open_dataset(samples=["wt_1", "wt_2", "ko_1"])
    page.get_by_label("Use wt_2").click()
    expect(page.get_by_text("wt_2 is left out")).to_be_visible()
    page.get_by_label("Use wt_1").click()
    expect(page.get_by_text("keep at least two")).to_be_visible()
    expect(page.get_by_label("Use wt_1")).to_be_checked()
    page.get_by_label("Use wt_2").click()
    expect(page.get_by_label("group of wt_2")).to_have_value("wt")


@pytest.mark.usefixtures("refusals")
def test_a_refused_sheet_keeps_the_typed_columns(page, open_dataset):
    open_dataset()
    type_in(page, "New column", "batch")
    type_in(page, "batch of wt_1", "Monday")
    pick(page, "Sample sheet", "other.csv", "sample,group\nx,a\ny,b\n")
    expect(page.get_by_role("alert").filter(has_text="No column of other.csv")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove other.csv").click()
    expect(page.get_by_label("batch of wt_1")).to_have_value("Monday")
