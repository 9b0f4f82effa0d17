import re

from playwright.sync_api import expect

from tests.browser.audit import audit

GMT = (
    b"<b>chelator_UP\t\tfepA\tentC\tcirA\tfiu\ttonB\n<b>chelator_DN\t\tsodB\tftnA\nalien\t\tX\tY\n"
)


def test_from_an_analysis_to_a_concept_a_pair_and_a_gene(example, saved):
    page = example
    page.get_by_role("link", name="See the whole search").click()
    expect(page.get_by_role("region", name="Concepts")).to_be_visible()
    expect(page.get_by_role("region", name="Summary")).to_contain_text("iron starvation")
    page.get_by_role("group", name="Growth condition").get_by_role(
        "button", name="iron star"
    ).click()
    page.get_by_role("dialog").get_by_role("link", name="DPD").click()
    expect(page.get_by_role("region", name="Summary")).to_contain_text("A match: similar")
    audit(page)
    plot = page.get_by_role("region", name="Rank against rank")
    page.get_by_role("button", name="301 genes").click()
    expect(plot.locator(".mark-symbol path")).to_have_count(301)
    genes = page.get_by_role("region", name="Shared genes")
    assert saved(genes.get_by_role("button", name="as TSV")).count(b"\n") == 302
    genes.get_by_role("link", name="sodB").click()
    expect(page.get_by_role("region", name="Where does it change?")).to_contain_text("DPD")
    audit(page)


def test_pasted_genes_are_corrected_in_place_and_lead_to_consistent_genes(page, console_errors):
    page.goto("/search")
    page.get_by_text("Up and down").click()
    page.get_by_role("textbox", name="Up").fill("acs actP aceA aceB aceK glcB pck maeB ppsA")
    page.get_by_role("textbox", name="Down").fill("acs")
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("both up and down. Take out acs")
    assert "400" in console_errors.pop()
    page.get_by_role("textbox", name="Down").fill("")
    page.get_by_role("button", name="Search", exact=True).click()
    for box in (
        page.get_by_role("checkbox", name="Pick acetate").first,
        page.get_by_role("checkbox", name="Pick acetate").last,
    ):
        box.check()
    page.get_by_role("link", name="Genes that the 2 agree on").click()
    expect(page.get_by_text(re.compile(r"\d+ genes respond consistently"))).to_be_visible()
    page.get_by_label("Filter genes").fill("actP")
    expect(page.get_by_role("row", name="actP")).to_contain_text("up")
    audit(page)


def test_a_library_is_filled_tagged_and_deleted(example):
    page, dialog = example, example.get_by_role("dialog")
    page.get_by_role("button", name="Save to a library").click()
    page.get_by_role("link", name="In My contrasts").click()
    page.get_by_role("button", name="Correct Δfur").click()
    dialog.get_by_label("Concept").first.fill("low ir")
    page.get_by_role("option", name="iron starvation").click()
    dialog.get_by_label("Your name").fill("curator")
    dialog.get_by_role("button", name="Correct").click()
    page.get_by_role("button", name="Who changed what").click()
    expect(page.get_by_role("row", name="curator removed Δfur")).to_be_visible()
    audit(page)

    page.get_by_role("link", name="My contrasts").click()
    page.get_by_role("button", name="Import contrasts").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.gmt", "mimeType": "text/plain", "buffer": GMT}
    )
    dialog.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="<b>chelator")).to_be_visible()
    expect(page.get_by_text("alien was excluded")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Delete My contrasts").click()
    dialog.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="E. coli: PRECISE")).to_be_visible()
    expect(page.get_by_role("link", name="My contrasts")).to_have_count(0)
    audit(page)


def test_enter_opens_the_first_gene_found(page):
    page.goto("/search")
    page.get_by_placeholder("A symbol or an id").fill("sodA")
    expect(page.get_by_role("option", name="sodA · S. aureus")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Where does it change?")).to_be_visible()
