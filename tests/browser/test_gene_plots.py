"""The volcano plot, the MA plot, the table and the picked gene follow each other."""

import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit


@pytest.fixture(scope="module")
def genes(server, example_id):
    rows = server.api(f"analysis/{example_id}/genes/?limit=10000")["results"]
    return pd.DataFrame(rows).set_index("symbol")


def plot(page, against):
    return page.get_by_role("img", name=f"fold change against its {against}")


def picked(page):
    return page.get_by_role("region", name="Picked gene")


def place(volcano, difference, significance):
    """Where these values lie on the screen, going by the axes' ticks."""
    volcano.scroll_into_view_if_needed()
    ticks = volcano.evaluate("""(svg) => [...svg.querySelectorAll("g > line + text")].flatMap(
        (text) => {
            const { e, f } = text.getScreenCTM();
            const value = Number(text.textContent.replace("−", "-"));
            return isNaN(value) ? [] : [{ value, x: e, y: f, isY: text.hasAttribute("x") }];
        })""")
    across, up = (rows for _, rows in pd.DataFrame(ticks).groupby("isY"))
    return (
        float(np.polyval(np.polyfit(across["value"], across["x"], 1), difference)),
        float(np.polyval(np.polyfit(up["value"], up["y"], 1), significance)),
    )


def test_a_click_picks_a_gene_and_a_drag_lists_several(example, genes, saved):
    page, volcano = example, plot(example, "significance")
    lowest = genes.loc[genes["difference"].idxmin()]
    page.mouse.click(*place(volcano, lowest["difference"], -np.log10(lowest["q"])))
    expect(picked(page)).to_contain_text(lowest.name)
    expect(picked(page)).to_contain_text("times lower in Δfur")
    expect(page.get_by_role("tabpanel").locator(".picked-row")).to_contain_text(lowest.name)
    expect(plot(page, "mean expression")).to_contain_text(lowest.name)

    page.mouse.move(*place(volcano, 3, -np.log10(0.05)))
    page.mouse.down()
    page.mouse.move(page.viewport_size["width"] - 1, 1, steps=3)
    page.mouse.up()
    expect(page.get_by_text("In the rectangle")).to_be_visible()
    page.reload()
    text = saved(page.get_by_role("button", name="Save the genes as TSV"))
    listed = set(pd.read_table(io.BytesIO(text))["symbol"])
    # A pixel's worth on either side of the corner.
    surely = genes.query("difference > 3.1 and q < 0.03").index
    perhaps = genes.query("difference > 2.9 and q < 0.08").index
    assert len(surely) > 5
    assert set(surely) <= listed <= set(perhaps)
    expect(plot(page, "mean expression")).to_contain_text(f"{len(listed)} higher")

    page.get_by_role("button", name="Remove the rectangle").click()
    expect(page.get_by_role("tabpanel")).to_contain_text(f"{len(genes):,} genes")


def test_a_search_shows_a_gene_by_sample_and_everything_saves(example, genes, saved):
    page, volcano = example, plot(example, "significance")
    drawing = saved(page.get_by_role("figure").filter(has=volcano).get_by_label("as SVG"))
    assert len(ElementTree.fromstring(drawing).findall(".//{*}circle")) > 1000

    page.get_by_label("Find genes").fill("fepA")
    expect(picked(page).get_by_role("img", name="fepA in each sample")).to_contain_text("Δfur")
    expect(volcano).to_contain_text("fepA")
    values = pd.read_table(io.BytesIO(saved(picked(page).get_by_label("as TSV"))))
    means = values.groupby("group")["log2_expression"].mean()
    assert means["Δfur"] - means["wild type"] == pytest.approx(
        genes.at["fepA", "difference"], abs=0.2
    )
    assert b"\tfepA\t" in saved(page.get_by_role("button", name="Save the genes as TSV"))
    audit(page)


def test_the_overview_and_the_table_lead_to_a_gene_by_keyboard(example, genes):
    page = example
    link = page.get_by_role("group", name="Lower").get_by_role("link").first
    link.press("Enter")
    expect(picked(page)).to_contain_text(link.inner_text())
    expect(picked(page)).to_be_in_viewport()
    expect(page.get_by_role("tab", name="Genes", exact=True)).to_be_focused()

    table = page.get_by_role("tabpanel").get_by_role("table")
    table.get_by_role("button", name="log₂ fold change").press("Enter")
    second = genes["difference"].nlargest(2).index[1]
    expect(table).to_contain_text(genes["difference"].idxmax())
    button = table.get_by_role("button", name=second, exact=True)
    button.press("Enter")
    expect(picked(page)).to_contain_text(second)
    expect(button).to_be_focused()
    page.reload()
    expect(picked(page)).to_contain_text(second)
