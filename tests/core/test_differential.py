from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from sigatlas import Design, InputError, differential

LIMMA = pd.read_table(Path(__file__).parent / "limma" / "two_groups.tsv")


def run(values, controls, **options):
    table = pd.DataFrame(values).rename(columns=str)
    names = list(table.columns)
    return differential(table, Design(names[:controls], names[controls:]), **options)


def noise(rows, samples, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(8, 1, (rows, samples)) * random.lognormal(0, 0.5, (rows, 1))


@pytest.mark.parametrize("case", LIMMA["case"].unique())
def test_moderated_test_equals_limma(case):
    expected = LIMMA[LIMMA["case"] == case]
    values = np.array(expected["values"].str.split().tolist(), dtype=float)
    result = run(values, expected["controls"].iloc[0])
    for column in result.columns:
        assert_allclose(result[column], expected[column], rtol=1e-7, atol=1e-10, err_msg=column)


def test_welch_test_equals_scipy():
    values = noise(30, 7)
    expected = stats.ttest_ind(values[:, 3:], values[:, :3], axis=1, equal_var=False)
    result = run(values, 3, test="welch")
    assert_allclose(result["t"], expected.statistic)
    assert_allclose(result["p"], expected.pvalue)


def test_welch_test_leaves_a_constant_row_out_of_the_family():
    values = noise(4, 6)
    values[0] = 0.1
    result = run(values, 3, test="welch", adjustment="bonferroni")
    assert result.loc[0, ["t", "p", "q"]].isna().all()
    assert_allclose(result["q"][1:], np.minimum(1, 3 * result["p"][1:]))


@pytest.mark.parametrize("test", ["moderated", "welch"])
def test_null_p_values_are_uniform(test):
    p = run(noise(20_000, 11), 5, test=test)["p"]
    assert 0.04 < (p < 0.05).mean() < 0.056
    assert 0.48 < (p < 0.5).mean() < 0.52


@pytest.mark.parametrize("test", ["moderated", "welch"])
def test_swapping_groups_flips_the_sign_and_keeps_p(test):
    values = noise(20, 5)
    forward, backward = run(values, 2, test=test), run(values[:, ::-1], 3, test=test)
    assert_allclose(forward["difference"], -backward["difference"])
    assert_allclose(forward["p"], backward["p"])


def test_one_against_one_gives_differences_only():
    result = run([[1.0, 3.0], [2.0, 1.5]], 1)
    assert result["difference"].tolist() == [2.0, -0.5]
    assert result[["t", "p", "q"]].isna().all(axis=None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"control": []}, "control group is empty"),
        ({"treatment": []}, "treatment group is empty"),
        ({"treatment": ["b", "c"]}, "both control and treatment: b"),
        ({"treatment": ["c", "c"]}, "more than once: c"),
        ({"treatment": ["c", "z"]}, "not in the table: z"),
        ({"treatment": "cd"}, "list of sample names"),
        ({"treatment": ["c", "gap"]}, "missing or infinite values"),
        ({"treatment": ["c", "text"]}, "only numbers"),
        ({"treatment": ["c"], "test": "welch"}, "at least two samples"),
        ({"test": "anova"}, "moderated or welch"),
        ({"adjustment": "holm"}, "bh or bonferroni"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    table = pd.DataFrame(noise(3, 4), columns=list("abcd")).assign(gap=np.nan, text="high")
    options = {"control": ["a", "b"], "treatment": ["c", "d"], **options}
    with pytest.raises(InputError, match=cause):
        differential(table, Design(options.pop("control"), options.pop("treatment")), **options)
