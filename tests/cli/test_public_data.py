"""Unedited public files, against the results of ADAGEpath, TDM and the Broad's GSEA."""

import re

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sigatlas
from sigatlas.core.signatures.tdm import tdm
from tests.support.public_counts import lactose_file

CASE = "upstream/greenelab/SignatureAnalysis-CaseStudy/GSEA_data"
CF_SEQ = "upstream/samlo777/cf-seq/CFSeqV1/CountTables/PACounts/Count_Tables"


@pytest.fixture(scope="module")
def model_files(reference_data):
    folder = reference_data / "pseudomonas-subset"
    return folder / "adage50-weights.tsv.gz", folder / "compendium.tsv.gz"


@pytest.fixture(scope="module")
def model(model_files):
    return sigatlas.model_from_files(*model_files)


@pytest.fixture(scope="module")
def expected(reference_data):
    return lambda name: pd.read_table(reference_data / "expected" / name, index_col=0)


def test_the_anr_case(analyze, reference_data, model_files, expected, tmp_path):
    case = reference_data / CASE
    names = pd.read_table(case / "expression.txt", nrows=1).columns[1:]
    sheet = pd.DataFrame({"sample": names, "group": ["anr"] * 3 + ["wt"] * 3})
    sheet.to_csv(tmp_path / "sheet.csv", index=False)
    run = analyze(
        *(case / "expression.txt", "--samples", tmp_path / "sheet.csv", "--kind", "comparable"),
        *("--control", "wt", "--treatment", "anr", "--gene-sets", case / "geneset.gmt"),
        *("--weights", model_files[0], "--compendium", model_files[1], "--selection", "pareto"),
    )
    for name in ("activity", "differential"):
        reference = expected(f"anr-{name}.tsv").astype(float)
        found = run.table(name).loc[reference.index, reference.columns].astype(float)
        assert_allclose(found, reference, rtol=1e-6, atol=1e-12)

    reports = case.glob("Anr_case.Gsea.*/gsea_report_for_con*.xls")
    broad = pd.concat(pd.read_table(report, index_col=0) for report in reports)
    # The reports come from another KEGG release than the GMT file, so some sets differ.
    both = broad.join(run.table("gsea").rename(index=str.upper)).query("SIZE == size")
    assert len(both) == 148
    assert_allclose(both["es"], both["ES"], atol=1e-5)
    assert_allclose(both["nes"], both["NES"], rtol=0.1)


def test_arrays_are_quantile_normalised_by_default(model, reference_data, expected):
    prepared = sigatlas.read_dataset(reference_data / CASE / "expression.txt", model).prepared
    reference = expected("anr-quantile.tsv.gz")
    assert_allclose(
        prepared.expression.loc[reference.index, reference.columns], reference, atol=1e-5
    )


def test_tdm(model, reference_data, expected):
    reference = expected("GSE71880-tdm.tsv.gz")
    counts = pd.read_csv(reference_data / CF_SEQ / "GSE71880_counts.csv", index_col=0)
    counts = counts[~counts.index.duplicated()].loc[reference.index]
    matched = tdm(counts.to_numpy(float), model.compendium.loc[reference.index].to_numpy())
    assert_allclose(matched[:, :2], reference, atol=1e-5)


def test_ica_on_the_410_arrays_passes_the_published_eadage(
    run, model_files, reference_data, tmp_path
):
    out, kegg = tmp_path / "weights.tsv", reference_data / CASE / "geneset.gmt"
    options = "--method", "ica", "--nodes", 150, "--gene-sets", kegg
    printed = run("train", model_files[1], *options, "--out", out).out
    assert int(re.search(r"Sets recovered +(\d+) of 180", printed)[1]) >= 108
    assert pd.read_table(out, index_col=0).shape == (5549, 150)


def test_lactose_beside_a_third_condition(analyze, reference_data, tmp_path):
    table = lactose_file(reference_data, tmp_path)
    names = pd.read_table(table, skiprows=1, nrows=0).columns[-6:]
    groups = ["sq", "sq", "glucose", "glucose", "lactose", "lactose"]
    pd.DataFrame({"sample": names, "group": groups}).to_csv(tmp_path / "sheet.csv", index=False)
    options = "--samples", tmp_path / "sheet.csv", "--control", "glucose", "--treatment", "lactose"
    run = analyze(table, *options)
    genes, signatures = run.table("genes").set_index("symbol"), run.table("differential")
    receipt = run.table("receipt").query("fate != 'imputed'")
    assert len(receipt) == 4609
    assert receipt["gene"].isin(run.table("genes").index).all()
    assert (genes["untested"] != "Not measured").sum() == receipt["gene"].nunique() > 4600
    assert (genes.loc[["lacZ", "lacY", "lacA"], "difference"] > 4.5).all()
    assert "fall evenly on all genes" in run.err
    assert 0.3 < (signatures.query("q <= 0.05")["difference"] > 0).mean() < 0.7
