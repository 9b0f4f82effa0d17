from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import kstest

from sigatlas import Design, InputError, differential
from tests.support.limma import case_in, sheet_of

GROUPS = {"control": "a", "treatment": "b"}
CASES = {
    "paired": {**GROUPS, "blocks": ["pair"]},
    "batches": {**GROUPS, "blocks": ["batch"]},
    "two_by_two": {**GROUPS, "interaction": "medium"},
    "two_by_three": {**GROUPS, "interaction": "medium"},
    "one_course": {"time": "time", "blocks": ["rep"]},
    "two_courses": {**GROUPS, "time": "time"},
    "one_curve": {"time": "time"},
    "two_curves": {**GROUPS, "time": "time"},
    "covariate": {**GROUPS, "covariates": ["age"]},
}


case = partial(case_in, "designs.tsv")


@pytest.mark.parametrize("name", CASES)
def test_equals_limma(name):
    sheet, table, expected = case(name)
    result = differential(table, Design.from_sheet(sheet, **CASES[name]))
    columns = ["difference", "F" if "F" in result else "t", "p", "q"]
    assert_allclose(result[columns], expected[["difference", "statistic", "p", "q"]], rtol=1e-6)


@pytest.mark.parametrize("name", CASES)
def test_null_p_values_are_uniform_whatever_is_allowed_for(name):
    sheet, random = case(name)[0], np.random.default_rng(0)
    values = random.normal(size=(3000, len(sheet))) / np.sqrt(random.chisquare(8, (3000, 1)))
    allowed_for = [c for c in ("pair", "batch", "medium") if c in sheet]
    for column in allowed_for:
        values += 5 * pd.factorize(sheet[column])[0]
    if name == "two_courses":
        values += sheet["time"].astype(float).to_numpy() + (sheet["group"] == "b").to_numpy()
    if name == "two_curves":
        values += np.tile(np.arange(6), 2) + (sheet["group"] == "b").to_numpy()
    if name == "covariate":
        values += sheet["age"].astype(float).to_numpy()
    result = differential(
        pd.DataFrame(values, columns=sheet.index), Design.from_sheet(sheet, **CASES[name])
    )
    assert kstest(result["p"], "uniform").pvalue > 0.01


@pytest.mark.parametrize("name", sorted(set(CASES) - {"one_course", "one_curve"}))
def test_swapping_the_groups_changes_only_the_sign(name):
    sheet, table, expected = case(name)
    swapped = Design.from_sheet(sheet, **CASES[name] | {"control": "b", "treatment": "a"})
    result = differential(table, swapped)[["difference", "p"]]
    assert_allclose(result, expected[["difference", "p"]] * [-1, 1], rtol=1e-6)


def test_the_other_baseline_changes_the_sign():
    sheet, table, expected = case("two_by_two")
    design = Design.from_sheet(sheet, **CASES["two_by_two"], baseline="lb")
    assert_allclose(differential(table, design)["t"], -expected["statistic"], rtol=1e-6)


def test_times_may_have_units():
    sheet, table, expected = case("one_course")
    typed = sheet["time"].map("{} h".format).replace({"0 h": "0", "1 h": "60min", "24 h": "Day 1"})
    design = Design.from_sheet(sheet.assign(time=typed), **CASES["one_course"])
    assert_allclose(differential(table, design)["p"], expected["p"], rtol=1e-6)


@pytest.mark.parametrize("write", ["{},0", "{} years", "+{}.0", "{}e3", "{}%"])
def test_a_covariate_may_be_written_in_any_way(write):
    sheet, table, expected = case("covariate")
    typed = sheet.assign(age=sheet["age"].map(write.format))
    result = differential(table, Design.from_sheet(typed, **CASES["covariate"]))
    assert_allclose(result["p"], expected["p"], rtol=1e-6)


@pytest.mark.parametrize("times", ["Day-1 Day-3 Day-7", "Day-1 Day0 Day1", "-7 -3 -1"])
def test_a_course_starts_at_its_earliest_time_whatever_a_hyphen_means(times):
    assert Design.from_sheet(sheet_of(f"time {times}"), time="time").control == ["0"]


@pytest.mark.parametrize(
    ("column", "options", "cause"),
    [
        ("x 1 1 2 2", {"blocks": ["x"]}, "confounded with x"),
        ("x 1 2 3 4", {"blocks": ["x"]}, "confounded with x"),
        ("x 1 1 1 2", {"interaction": "x"}, "one is missing at 2"),
        ("x 1 2 1 2", {"interaction": "x", "baseline": "3"}, "The choices: 1, 2"),
        ("x 1 2 1 2", {"blocks": ["y"]}, "no column named y"),
        ("x 1 2 1 2", {"control": "c"}, "The choices: a, b"),
        ("x 1 2 1 2", {"control": ""}, "Groups: a, b"),
        ("x 0 early 0 late", {"time": "x"}, "early, late"),
        ("x 0 30 0 1h", {"time": "x"}, "mixes units: give one for 30"),
        ("x 1 1 2 2", {"covariates": ["x"]}, "confounded with x"),
        ("x 1 2 3 4", {"blocks": ["x"]}, "make it a covariate"),
        ("x P1 P2 P1 P2", {"covariates": ["x"]}, "as pairs or batches"),
        ("x 3 NA 4 5", {"covariates": ["x"]}, "but has NA"),
        ("x 950 1,200 800 990", {"covariates": ["x"]}, "thousands or decimals"),
        ("x 1 2 1 2", {"covariates": ["x"], "blocks": ["x"]}, "another part"),
        ("x 5 5 5 5", {"time": "x"}, "the same x"),
    ],
)
def test_an_impossible_design_names_its_cause(column, options, cause):
    sheet = sheet_of(f"group a a b b;{column}")
    table = pd.DataFrame([[1.0, 2, 3, 5]], columns=sheet.index)
    with pytest.raises(InputError, match=cause):
        differential(table, Design.from_sheet(sheet, **GROUPS | options))
