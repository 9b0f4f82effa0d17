"""The stepwise short list, on planted programs and on known causes."""

import numpy as np
import pandas as pd
import pytest

import sigatlas
from sigatlas.core.results.from_design import gene_tests
from sigatlas.core.signatures.from_changes import score_changes
from sigatlas.core.stats.differential import DifferenceTest
from tests.support import known_causes

GENES = pd.Index([f"g{number}" for number in range(2000)])
SPANS = {
    "A": (0, 40),
    "most of A": (0, 30),
    "B": (30, 70),
    "A and B": (10, 60),
    "C": (100, 120),
    **{f"idle{start}": (start, start + 30) for start in range(200, 2000, 30)},
}
WEIGHTS = pd.DataFrame(
    {name: 1.0 * GENES.isin(GENES[slice(*span)]) for name, span in SPANS.items()}, GENES
)
MODEL = sigatlas.Model.from_frames(WEIGHTS, membership="given")
PLANTED = {"A": 3.0, "B": 2.0, "C": -2.0}
NOVEL = GENES[150:155]


def experiment(changes, size=3, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(8, 0.1, (len(GENES), 2 * size)), GENES).add_prefix("s")
    design = sigatlas.Design(list(table)[:size], list(table)[size:])
    table[list(design.treatment)] += np.asarray(changes)[:, None]
    return table, design


def compared(table, design):
    return sigatlas.compare(MODEL, sigatlas.prepare(table, MODEL, kind="comparable"), design)


def from_genes(table, design):
    return score_changes(MODEL, gene_tests(table, DifferenceTest(design), kind="comparable"))


@pytest.mark.parametrize("analysed", [compared, from_genes])
def test_overlapping_programs_come_out_once_each_with_their_shares(analysed):
    parts = WEIGHTS[list(PLANTED)] * pd.Series(PLANTED)
    changes = parts.sum(axis=1) + 3 * GENES.isin(NOVEL)
    result = analysed(*experiment(changes))
    listed = result.differential.query("non_redundant")

    assert listed.index.tolist() == result.differential.index[:3].tolist() == ["A", "B", "C"]
    shares = parts.T @ changes / (changes @ changes)
    assert listed["explained"].to_dict() == pytest.approx(shares.to_dict(), abs=0.02)
    # A quarter of the genes of A and of B get both changes.
    assert listed["log2_change"].tolist() == pytest.approx([3.5, 2.75, -2], abs=0.05)
    assert set(listed.loc["A", "stands_for"].split("; ")) == {"most of A", "A and B"}
    assert set(result.unexplained.query("abs(difference) > 1").index) == set(NOVEL)


def test_a_member_that_moves_against_its_program_is_unexplained():
    changes = 2 * WEIGHTS["C"]
    changes["g100"] = -2
    left = compared(*experiment(changes)).unexplained
    assert left.query("abs(difference) > 1").index.tolist() == ["g100"]


def test_without_replicates_the_list_is_by_size_and_untested():
    result = compared(*experiment(WEIGHTS["A"] - 3 * WEIGHTS["C"], size=1))
    listed = result.differential.query("non_redundant")
    assert listed.index.tolist() == ["C", "A"]
    assert listed["q"].isna().all()


def test_a_course_gives_each_program_at_its_largest_change():
    table, _ = experiment(np.zeros(len(GENES)))
    sheet = pd.DataFrame({"hour": [0, 0, 1, 1, 2, 2]}, table.columns)
    table += np.outer(WEIGHTS["A"], [0, 0, 2, 2, 0, 0]) - np.outer(WEIGHTS["C"], [0, 0, 0, 0, 1, 1])
    listed = compared(table, sigatlas.Design.from_sheet(sheet, time="hour")).differential.head(2)
    assert listed["log2_change"].to_dict() == pytest.approx({"A": 2, "C": -1}, abs=0.1)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_noise_seldom_has_a_program(size):
    nulls = (experiment(np.zeros(len(GENES)), size, seed) for seed in range(40))
    listed = [compared(*null).differential["non_redundant"].any() for null in nulls]
    assert np.mean(listed) <= 0.05


def test_known_causes_lead_the_list(ecoli, reference_data):
    cases = pd.read_csv(known_causes.CASES, sep="\t")
    lists = known_causes.short_lists(ecoli.model(), cases, sigatlas.Selection())
    assert known_causes.hits(lists, cases, 1) >= 15
    assert known_causes.hits(lists, cases, 3) >= 22
    assert known_causes.repeats(lists) == 0
