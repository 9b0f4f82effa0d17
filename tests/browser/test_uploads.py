import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.uploading import compare, pick, ticks
from tests.support.chromium import drop_file
from tests.support.experiments import PLANTED, SHEET, draw_counts, simulate_counts


@pytest.fixture
def drop(page):
    def onto_my_data(text, name="counts.txt"):
        page.goto("/data")
        drop_file(page, name, text)
        expect(page.get_by_role("region", name="What was understood")).to_be_visible()

    return onto_my_data


def first_signature(page):
    return page.get_by_role("region", name="Signatures").get_by_role("row").nth(1)


def test_corrections_and_a_paired_design(page, drop, counts):
    drop(counts.rename(columns={"wt_1": "<b>first"}).to_csv())
    page.get_by_label("Use ko_3").click()
    expect(page.get_by_text("ko_3 is left out")).to_be_visible()
    sheet = "sample,group,pair\n<b>first,wt,1\nwt_2,wt,2\nwt_3,wt,3\nko_1,oops,1\nko_2,ko,2\n"
    pick(page, "Sample sheet", "sheet.csv", sheet)
    expect(page.get_by_label("Treatment")).to_have_value("oops")
    page.get_by_label("group of ko_1").fill("ko")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Treatment")).to_have_value("ko")
    ticks(page, "pairs or batches").get_by_label("pair").click()

    compare(page)
    page.get_by_role("tab", name="Details").click()
    expect(page.get_by_role("row", name="Control <b>first, wt_2, wt_3")).to_be_visible()
    expect(page.get_by_role("row", name="Allowing for pair", exact=True)).to_be_visible()
    page.get_by_role("link", name="Change samples or options").click()
    expect(ticks(page, "pairs or batches").get_by_label("pair")).to_be_checked()


def test_a_time_course_with_own_gene_sets(page, drop, counts, ecoli_model):
    drop(counts.to_csv())
    times = ["time", "0", "0", "1 h", "2 h", "2 h", "3 h"]
    sheet = "".join(f"{a}\t{b}\n" for a, b in zip(SHEET.splitlines(), times, strict=True))
    pick(page, "Sample sheet", "sheet.tsv", sheet)
    expect(page.get_by_label("time of wt_3")).to_have_value("1 h")
    page.get_by_label("Question").select_option("time")
    page.get_by_role("button", name="Options").click()
    members = "\t".join(ecoli_model.signatures.sets.genes_of(PLANTED))
    pick(page, "Add a GMT file", "lab.gmt", f"our favourite\t\t{members}\n")
    expect(page.get_by_label("Your own gene sets")).not_to_have_value("")

    compare(page)
    expect(page.get_by_role("region", name="Summary")).to_contain_text("rising over time")
    page.get_by_role("tab", name="Pathways").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("our favourite")
    page.get_by_role("tab", name="GSEA").click()
    expect(page.get_by_text(re.compile("Both approaches find [1-9]"))).to_be_visible()
    expect(page.get_by_role("row", name=re.compile("our favourite.*Significant"))).to_be_visible()


def test_a_dose_course_with_a_covariate(page, drop, ecoli_model):
    is_member = ecoli_model.genes.isin(ecoli_model.signatures.sets.genes_of(PLANTED))
    counts = draw_counts(ecoli_model, np.outer(is_member, [0, 0, 0, 0, 3, 3, 0, 0]))
    drop(counts.add_prefix("s").to_csv())
    rows = zip(range(8), "00115599", [0.3, 0.5, 0.4, 0.6, 0.3, 0.7, 0.5, 0.4], strict=True)
    sheet = "sample,group,dose,od\n" + "".join(f"s{n},wt,{dose} mM,{od}\n" for n, dose, od in rows)
    pick(page, "Sample sheet", "sheet.csv", sheet)
    expect(page.get_by_label("dose of s2")).to_have_value("1 mM")
    page.get_by_label("Question").select_option("time")
    ticks(page, "Adjust for the numbers").get_by_label("od").click()

    compare(page)
    summary = page.get_by_role("region", name="Summary")
    expect(summary).to_contain_text("rising with dose, most of all at 5 mM")
    expect(first_signature(page)).to_contain_text("5 mM")
    expect(page.get_by_role("img", name="in each sample")).to_contain_text("0 mM1 mM5 mM9 mM")
    page.get_by_role("tab", name="Details").click()
    expect(page.get_by_role("row", name="Adjusted for od")).to_be_visible()
    expect(page.get_by_role("row", name=re.compile("Method.*voom"))).to_be_visible()


def test_unknown_ids_are_explained_and_a_mapping_mends_them(page, drop, counts):
    drop(counts.rename(index="my{}x".format).to_csv())
    expect(page.get_by_label("Organism")).to_have_value("none")
    pick(page, "Gene id mapping", "map.csv", "".join(f"my{t}x,{t}\n" for t in counts.index))
    expect(page.get_by_label("Organism")).to_have_value("escherichia-coli")
    compare(page)
    expect(first_signature(page)).to_contain_text(PLANTED)


def test_a_swap_is_warned_of_before_the_result(page, drop, ecoli_model):
    counts = simulate_counts(ecoli_model, planted=8)
    drop(counts.rename(columns={"wt_3": "ko_1", "ko_1": "wt_3"}).to_csv())
    expect(page.get_by_text("wt_3 is labelled wt but looks like ko")).to_be_visible()


def test_the_example_can_be_renamed_and_deleted(page):
    page.goto("/")
    page.get_by_role("button", name="Try an example file: E. coli").click()
    compare(page)
    expect(first_signature(page)).to_contain_text("Fur regulon")
    page.get_by_role("link", name="My data").click()
    expect(page.get_by_role("region", name="Datasets")).to_contain_text("Example")
    audit(page)
    page.get_by_role("button", name=re.compile("Rename Example")).click()
    page.get_by_label("Name", exact=True).fill("Iron")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Delete Iron").click()
    page.get_by_label("Delete my analyses of it too").check()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("link", name=re.compile("^Iron$|fur__delfur_fe2 vs"))).to_have_count(0)


def test_a_result_table_fills_the_network(page):
    page.goto("/network")
    pick(page, "From a result table", "de.csv", "id,logFC,FDR\nfepA,3,0.01\nthrA,1,0.9\nentC,4,0\n")
    expect(page.get_by_role("textbox", name="Genes")).to_have_value("entC fepA")
