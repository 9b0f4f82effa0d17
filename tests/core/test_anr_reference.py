"""The paper's anr case against ADAGEpath with limma 3.54.1."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sigatlas

ANR = "upstream/greenelab/SignatureAnalysis-CaseStudy/GSEA_data/expression.txt"


@pytest.fixture(scope="module")
def read(reference_data):
    return lambda path, index_col=0: pd.read_table(reference_data / path, index_col=index_col)


@pytest.fixture(scope="module")
def model(read):
    weights = read("pseudomonas-subset/adage50-weights.tsv.gz")
    return sigatlas.Model.from_frames(weights, read("pseudomonas-subset/compendium.tsv.gz"))


@pytest.fixture(scope="module")
def result(model, read):
    expression = read(ANR)
    mutant, wild_type = list(expression.columns[:3]), list(expression.columns[3:])
    design = sigatlas.Design(wild_type, mutant)
    return sigatlas.compare(model, expression, design, selection=sigatlas.Selection("pareto"))


def test_members(model, read):
    found = model.signatures.members().groupby("signature")["gene"].agg(set).to_dict()
    expected = read("expected/adage50-signatures.tsv")["genes"].str.split().map(set).to_dict()
    assert found == expected


def test_activity(result, read):
    expected = read("expected/anr-activity.tsv")
    assert_allclose(result.activity.loc[expected.index, expected.columns], expected, atol=1e-9)


def test_differential_activity(result, read):
    expected = read("expected/anr-differential.tsv")
    columns = ["difference", "t", "p", "q"]
    assert_allclose(result.differential.loc[expected.index, columns], expected[columns], rtol=1e-6)


def test_the_same_20_and_16_signatures(result, read):
    expected, found = read("expected/anr-differential.tsv"), result.differential
    assert found["pareto_front"].dropna().to_dict() == expected["pareto_front"].dropna().to_dict()
    assert found["non_redundant"].to_dict() == expected["non_redundant"].to_dict()
    assert (found["selected"].sum(), found["non_redundant"].sum()) == (20, 16)


def test_marginal_tests(result, read):
    expected = read("expected/anr-marginal.tsv", index_col=[0, 1])
    assert len(result.marginal) == len(expected)
    assert_allclose(result.marginal.loc[expected.index, expected.columns], expected, rtol=1e-6)
