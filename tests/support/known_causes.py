"""Comparisons whose cause is known, for tests and benchmarks."""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import sigatlas
from sigatlas.core.enrichment.regulators import regulator_activities
from sigatlas.core.results.from_design import gene_tests
from sigatlas.core.signatures.from_samples import score_samples
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest

CASES = Path(__file__).parents[3] / "shared" / "cases" / "known-causes.tsv"


def designs(model: Model, cases: pd.DataFrame) -> Iterator[Design]:
    samples = model.public_expression.columns
    conditions = samples.str.rpartition("__").get_level_values(0)
    for pair in zip(cases["control"], cases["treatment"], strict=True):
        yield Design(*(samples[conditions == condition].tolist() for condition in pair))


def short_lists(
    model: Model, cases: pd.DataFrame, selection: sigatlas.Selection
) -> list[list[str]]:
    """The names on each case's short list, in order."""
    labels = sigatlas.suggest_labels(model, symbols=model.gene_index.symbols)
    data = Prepared(model.public_expression, model)
    results = (
        score_samples(data, DifferenceTest(d), selection=selection) for d in designs(model, cases)
    )
    return [labels[found.differential.query("non_redundant").index].tolist() for found in results]


def regulator_lists(model: Model, cases: pd.DataFrame) -> list[list[str]]:
    assert model.organism
    public, sets = model.public_expression, model.organism.gene_sets
    genes = (
        gene_tests(public, DifferenceTest(d), kind="comparable") for d in designs(model, cases)
    )
    tables = (regulator_activities(found, sets, compendium=public) for found in genes)
    return [[] if table is None else table.index.tolist() for table in tables]


def hits(lists: list[list[str]], cases: pd.DataFrame, among: int) -> int:
    """The number of cases whose known program is among the first few names."""
    pairs = zip(lists, cases["expected"], strict=True)
    return sum(any(re.search(known, name) for name in names[:among]) for names, known in pairs)


def repeats(lists: list[list[str]]) -> int:
    return sum(len(set(names)) < len(names) for names in lists)
