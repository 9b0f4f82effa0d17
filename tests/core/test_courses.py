"""Time courses and doses, with a planted regulon."""

import numpy as np
import pandas as pd
import pytest

import sigatlas
from tests.support.experiments import draw_counts

TIMES = [0, 5, 15, 30, 60, 120, 240, 720]
SHAPES = {
    "pulse": lambda steps, last: 3.0 * (steps == 2),
    "dip": lambda steps, last: -3.0 * (steps == 1),
    "step": lambda steps, last: 3.0 * (steps >= 2),
    "ramp": lambda steps, last: 3.0 * steps / last,
    "flat": lambda steps, last: 0.0 * steps,
}


@pytest.fixture(scope="module")
def model(ecoli):
    return ecoli.model("ecoli-ica")


@pytest.fixture(scope="module")
def labels(model):
    return sigatlas.suggest_labels(model)


def course(model, shape, points, replicates, seed=0):
    steps = np.repeat(np.arange(points), replicates)
    is_member = model.genes.isin(model.gene_sets.genes_of("CysB regulon"))
    counts = draw_counts(model, np.outer(is_member, SHAPES[shape](steps, points - 1)), seed=seed)
    return counts, pd.DataFrame({"time": [f"{TIMES[n]} min" for n in steps]}, counts.columns)


def compared(model, counts, sheet, **design):
    return sigatlas.compare(model, counts, sigatlas.Design.from_sheet(sheet, time="time", **design))


@pytest.mark.parametrize(("points", "replicates"), [(4, 2), (5, 3), (6, 4), (8, 2)])
@pytest.mark.parametrize("shape", ["pulse", "dip", "step", "ramp"])
def test_each_shape_comes_first_with_its_sign_and_time(shape, points, replicates, model, labels):
    first = compared(model, *course(model, shape, points, replicates)).differential.iloc[0]
    assert ("CysB" in labels[first.name], first["non_redundant"]) == (True, True)
    assert (first["difference"] < 0) == (shape == "dip")
    peaks = {"pulse": [15], "dip": [5], "step": TIMES[2:], "ramp": [TIMES[points - 1]]}[shape]
    assert first["largest_at"] in [f"{time} min" for time in peaks]


@pytest.mark.parametrize("points", [4, 6, 8])
def test_without_replicates_a_ramp_is_found(points, model, labels):
    result = compared(model, *course(model, "ramp", points, 1))
    first = result.differential.iloc[0]
    assert ("CysB" in labels[first.name], first["non_redundant"]) == (True, True)
    assert "assumes a smooth course" in result.notes[0]


@pytest.mark.parametrize("points", [4, 6, 8])
@pytest.mark.parametrize("shape", ["pulse", "step"])
def test_without_replicates_a_sudden_change_leads_with_its_sign(shape, points, model, labels):
    first = compared(model, *course(model, shape, points, 1)).differential.iloc[0]
    assert ("CysB" in labels[first.name], first["difference"] > 0) == (True, True)
    assert first["largest_at"] == "15 min" or shape == "step"


def test_null_courses_are_silent(model):
    sizes = [(points, replicates) for points in range(4, 9) for replicates in range(1, 5)]
    results = [
        compared(model, *course(model, "flat", *size, seed=seed)) for seed, size in enumerate(sizes)
    ]
    assert sum(result.differential["selected"].any() for result in results) <= 3


def test_a_pulse_in_one_of_two_groups_is_found_at_the_times_that_they_share(model, labels):
    (flat, first), (pulse, second) = course(model, "flat", 4, 2), course(model, "pulse", 5, 2, 1)
    sheet = pd.concat([first.assign(group="wt"), second.assign(group="ko").add_prefix("k", axis=0)])
    counts = flat.join(pulse.add_prefix("k"))
    found = compared(model, counts, sheet, control="wt", treatment="ko").differential.iloc[0]
    assert ("CysB" in labels[found.name], found["largest_at"]) == (True, "15 min")


@pytest.mark.parametrize(
    ("column", "cells", "wording"),
    [
        ("time", "0,5 min,15 min,1 h", "rising over time, most of all at 15 min."),
        ("hours", "0,1,2,4", "rising over time, most of all at 2 hours."),
        ("dose", "0,1,10,100", "rising with dose, most of all at dose 10."),
        ("NaCl", "0,500 µM,10 mM,1 M", "rising with NaCl, most of all at 10 mM."),
        ("temperature", "25 °C,30 °C,37 °C,42 °C", "with temperature, most of all at 37 °C."),
    ],
)
def test_only_times_are_worded_as_times(column, cells, wording, model):
    counts, _ = course(model, "pulse", 4, 2)
    sheet = pd.DataFrame({column: np.repeat(cells.split(","), 2)}, counts.columns)
    design = sigatlas.Design.from_sheet(sheet, time=column)
    findings = sigatlas.explain(model, counts, design, sigatlas.compare(model, counts, design))
    assert sigatlas.sentences(findings)[0].endswith(wording)
