import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sigatlas
from sigatlas.core.expression.quality import measure_quality
from sigatlas.core.expression.suspects import design_warnings
from tests.support.experiments import CONTROL, TREATMENT, simulate_counts

GROUPS = pd.Series(["wt"] * 3 + ["ko"] * 3, CONTROL + TREATMENT)


@pytest.fixture(scope="module")
def quality_of(ecoli_model):
    return lambda table: measure_quality(
        table.astype(float), sigatlas.prepare(table, ecoli_model).kind
    )


def suspects(quality, groups=GROUPS):
    return [(w.kind, *w.samples) for w in sigatlas.group_warnings(quality, groups)]


def disturbed(table, samples, spread, seed=0):
    factors = np.random.default_rng(seed).lognormal(0, spread, (len(table), 1))
    return table.assign(**(table[samples] * factors).round())


@pytest.mark.parametrize("planted", [0, 4])
def test_sound_experiments_get_no_warning(planted, quality_of, ecoli_model):
    for seed in range(10):
        table = simulate_counts(ecoli_model, depth=0.2, planted=planted, seed=seed)
        assert suspects(quality_of(table)) == []


def test_a_swap_in_real_samples_is_named(quality_of, ecoli):
    names = [f"{c}__{n}" for c in ("fur__wt_fe", "fur__wt_dpd") for n in (1, 2)]
    quality = quality_of(ecoli.expression[names])
    assert suspects(quality, pd.Series(list("aabb"), names)) == []
    assert suspects(quality, pd.Series(list("abab"), names)) == [("batch", *names)]
    assert suspects(quality, pd.Series(list("aaab"), names)) == [("swap", names[2])]


def test_two_swapped_labels(quality_of, counts):
    table = disturbed(counts, TREATMENT, 0.4).rename(columns={"wt_3": "ko_1", "ko_1": "wt_3"})
    assert suspects(quality_of(table)) == [("swap", "wt_3"), ("swap", "ko_1")]


def test_an_outlier_a_copy_and_a_shallow_library(quality_of, counts):
    assert suspects(quality_of(disturbed(counts, ["ko_2"], 0.8))) == [("outlier", "ko_2")]
    assert ("copy", "wt_1", "wt_2") in suspects(quality_of(counts.assign(wt_2=counts["wt_1"])))
    assert ("shallow", "wt_2") in suspects(quality_of(counts.assign(wt_2=counts["wt_2"] // 20)))


def test_pairs_are_no_swap_once_the_design_names_them(quality_of, counts):
    for seed, pair in enumerate(zip(CONTROL, TREATMENT, strict=True)):
        counts = disturbed(counts, list(pair), 0.5, seed)
    quality, sheet = quality_of(counts), pd.DataFrame({"pair": list("123123")}, GROUPS.index)
    assert [kind for kind, *_ in suspects(quality)] == ["batch"]
    design = sigatlas.Design(CONTROL, TREATMENT, sheet, blocks=["pair"])
    assert design_warnings(quality, design, ("wt", "ko")) == []


def test_measures_equal_their_definitions(quality_of, counts, ecoli_model):
    quality = quality_of(counts)
    strong = counts.mean(axis=1).nlargest((len(counts) + 1) // 2).index
    logs = sigatlas.prepare(counts, ecoli_model).expression.loc[strong]
    _, lengths, axes = np.linalg.svd(logs.sub(logs.mean(axis=1), axis=0), full_matrices=False)
    assert_allclose(quality.samples["library_size"], counts.sum())
    assert_allclose(quality.samples["median"], np.log2(counts + 1).median())
    assert_allclose(quality.correlation, np.log2(counts + 1).corr())
    assert_allclose(quality.components["share"], (lengths**2 / (lengths**2).sum())[:2])
    assert_allclose(quality.samples["pc1"].abs(), abs(axes[0]) * lengths[0] / np.sqrt(len(logs)))


def test_a_factor_that_hides_the_effect_is_no_swap(quality_of, ecoli):
    """Without iron, Fur is inactive anyway, so wild type and mutant look alike."""
    table = ecoli.expression.filter(regex="^fur__")
    sheet = pd.DataFrame(
        {"group": ["wt" if "wt" in n else "ko" for n in table], "iron": ["fe" in n for n in table]},
        table.columns,
    )
    design = sigatlas.Design.from_sheet(sheet, control="wt", treatment="ko", interaction="iron")
    assert design_warnings(quality_of(table), design, ("wt", "ko")) == []


@pytest.mark.parametrize("pasted", [TREATMENT, ["wt_3", "ko_3"], ["ko_2"]])
@pytest.mark.parametrize("unit", [lambda t: t, lambda t: t * 0.37 + 5, lambda t: np.log2(t + 1)])
def test_columns_pasted_in_another_order_are_named_first(pasted, unit, quality_of, counts):
    order = np.arange(len(counts))
    order[600:] = np.roll(order[600:], 100)
    table = counts.assign(**{name: counts[name].to_numpy()[order] for name in pasted})
    kind, *named = suspects(quality_of(unit(table)))[0]
    assert (kind, named in (pasted, counts.columns.drop(pasted).tolist())) == ("unrelated", True)


def test_unlike_conditions_and_ratios_are_not_taken_for_a_bad_paste(quality_of, ecoli):
    for table in (ecoli.expression, ecoli.expression.sub(ecoli.expression.iloc[:, 0], axis=0)):
        found = suspects(quality_of(table.iloc[:, 1:]), pd.Series("", table.columns[1:]))
        assert "unrelated" not in [kind for kind, *_ in found]
