import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy.stats import kstest

import sigatlas
from sigatlas import Design, compare_genes
from tests.support.experiments import CONTROL, PLANTED, TREATMENT, draw_counts, simulate_counts
from tests.support.limma import case_in

DESIGN = Design(CONTROL, TREATMENT)
GROUPS = {"control": "a", "treatment": "b"}
CASES = {
    "plain": GROUPS,
    "large": GROUPS,
    "paired": {**GROUPS, "blocks": ["pair"]},
    "factorial": {**GROUPS, "interaction": "medium"},
    "covariate": {**GROUPS, "blocks": ["batch"], "covariates": ["age"]},
    "course": {"time": "time"},
}


@pytest.mark.parametrize("name", CASES)
def test_counts_equal_the_filter_and_tmm_of_edger_3_40_and_the_voom_of_limma_3_54(name):
    sheet, counts, expected = case_in("genes.tsv.gz", name)
    result = compare_genes(counts, Design.from_sheet(sheet, **CASES[name])).sort_index()
    columns = ["difference", "F" if "F" in result else "t", "p", "q"]
    assert_allclose(result[columns], expected[["difference", "statistic", "p", "q"]], rtol=1e-6)
    assert set(result["untested"][result["p"].isna()]) == {"Too few reads to test"}


@pytest.mark.parametrize("name", CASES)
def test_other_values_equal_the_trend_of_limma_3_54(name):
    sheet, counts, expected = case_in("genes.tsv.gz", name)
    design = Design.from_sheet(sheet, **CASES[name])
    result = compare_genes(np.log2(counts + 1), design, kind="comparable").sort_index()
    assert_allclose(result["p"], expected["trend_p"], rtol=1e-6)


def test_null_counts_give_uniform_p_values(ecoli_model):
    p = compare_genes(simulate_counts(ecoli_model), DESIGN)["p"].dropna()
    assert kstest(p, "uniform").pvalue > 0.01


def test_weak_genes_keep_the_size_of_their_change_and_a_few_reads_are_not_called(ecoli_model):
    usual = simulate_counts(ecoli_model, reads=7e5, seed=1).mean(axis=1)
    weak = usual.index[usual.between(10, 50)][::10]
    counts = simulate_counts(ecoli_model, reads=7e5, planted=2, genes=weak)
    counts.loc["b0002"] = [0, 0, 0, 3, 4, 4]
    genes = compare_genes(counts, DESIGN)
    assert genes["difference"][weak].mean() == pytest.approx(2, abs=0.1)
    assert genes["untested"]["b0002"] == "Too few reads to test"


@pytest.mark.parametrize("route", [None, "quantile", "tdm"])
@pytest.mark.parametrize("unit", [lambda t: t, lambda t: t / t.sum() * 1e6])
def test_an_uncompared_sample_changes_no_number(unit, route, counts, ecoli_model):
    failed = np.random.default_rng(0).poisson(counts["wt_1"] / 3000)
    alone, beside = (
        sigatlas.compare(ecoli_model, sigatlas.prepare(unit(t), ecoli_model, route=route), DESIGN)
        for t in (counts, counts.assign(failed=failed))
    )
    for name in ("activity", "differential", "marginal", "pathways", "genes", "expression"):
        assert_frame_equal(getattr(alone, name), getattr(beside, name), check_exact=True)


@pytest.mark.parametrize(
    "unit", [lambda t: t, lambda t: t / t.sum() * 1e6, lambda t: np.log2(t + 1)]
)
def test_a_table_in_other_units_is_prepared_and_not_clipped(unit, counts, ecoli_model):
    table = unit(counts)
    result = sigatlas.compare(ecoli_model, table, DESIGN)
    prepared = sigatlas.compare(ecoli_model, sigatlas.prepare(table, ecoli_model), DESIGN)
    assert_frame_equal(result.differential, prepared.differential)
    assert result.differential.index[0] == PLANTED


def test_the_activity_of_raw_counts_is_refused(counts, ecoli_model):
    with pytest.raises(sigatlas.InputError, match="not on the compendium's log2 scale"):
        ecoli_model.activity(counts)


def test_a_covariate_takes_away_a_change_that_it_explains(ecoli_model):
    rate = np.array([0.2, 0.5, 0.4, 0.8, 0.6, 1.1, 0.9, 1.3])
    is_member = ecoli_model.genes.isin(ecoli_model.signatures.sets.genes_of(PLANTED))
    counts = draw_counts(ecoli_model, np.outer(is_member, 3 * rate))
    sheet = pd.DataFrame({"group": list("aaaabbbb"), "rate": rate}, counts.columns)
    plain, adjusted = (
        compare_genes(counts, Design.from_sheet(sheet, **GROUPS, covariates=names))["difference"]
        for names in ([], ["rate"])
    )
    members = ecoli_model.genes[is_member]
    assert_allclose([plain[members].mean(), adjusted[members].mean()], [1.5, 0], atol=0.1)


def test_one_against_many_says_what_it_assumes(counts, ecoli_model):
    one, many = (
        sigatlas.compare(ecoli_model, counts, Design(CONTROL, side)).notes
        for side in (TREATMENT[:1], TREATMENT)
    )
    assert (len(one), many) == (1, [])
    assert "ko_1 is the only sample of its group. The test assumes" in one[0]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_swapping_the_groups_changes_only_the_signs_of_gsea(size, counts, ecoli_model):
    sides = CONTROL[:size], TREATMENT[:size]
    forth, back = (
        sigatlas.beside_gsea(
            sigatlas.compare(ecoli_model, counts // 20, Design(*groups)), ecoli_model.gene_sets
        ).sort_index()[["es", "nes", "p", "q"]]
        for groups in (sides, sides[::-1])
    )
    assert_allclose(forth, back * [-1, -1, 1, 1], rtol=1e-9)
