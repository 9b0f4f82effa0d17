"""Reads from genomic DNA, in one group only."""

import numpy as np
import pytest

import sigatlas
from tests.support.experiments import CONTROL, TREATMENT, simulate_counts

DESIGN = sigatlas.Design(CONTROL, TREATMENT)
UNITS = {"counts": lambda counts: counts, "TPM": lambda counts: counts / counts.sum() * 1e6}


@pytest.fixture(scope="module")
def model(ecoli):
    return ecoli.model("ecoli-ica")


@pytest.mark.parametrize("depth", [0.25, 1, 4])
@pytest.mark.parametrize("even", [0.005, 0.02])
@pytest.mark.parametrize("unit", UNITS)
def test_it_gives_signatures_and_genes_at_chance(unit, even, depth, model):
    tables = (simulate_counts(model, even=even, depth=depth, genes=[], seed=s) for s in range(6))
    results = [sigatlas.compare(model, UNITS[unit](table), DESIGN) for table in tables]
    assert sum(result.differential["selected"].any() for result in results) <= 1
    assert np.mean([(result.genes["q"] <= 0.05).sum() for result in results]) <= 1
    assert np.mean([(result.genes["p"].dropna() <= 0.05).mean() for result in results]) < 0.065


def test_without_its_removal_most_signatures_change(model):
    counts = simulate_counts(model, even=0.02, genes=[])
    result = sigatlas.compare(model, counts, DESIGN, detrend=False)
    assert (result.differential["q"] <= 0.05).sum() > 200
    assert (result.genes["q"] <= 0.05).sum() > 100


@pytest.mark.parametrize(
    ("unit", "said"),
    [("counts", "2.0% of the reads in ko_1, ko_2, ko_3"), ("TPM", "as high in ko_")],
)
def test_a_large_one_is_reported(unit, said, model):
    dirty, clean = (
        sigatlas.compare(model, UNITS[unit](simulate_counts(model, even=e, genes=[])), DESIGN).notes
        for e in (0.02, 0)
    )
    assert (said in dirty[0], clean) == (True, [])


@pytest.mark.parametrize("unit", UNITS)
def test_a_planted_regulon_is_still_found(unit, model):
    regulon = model.gene_sets.genes_of("CysB regulon")
    counts = simulate_counts(model, even=0.02, planted=1.5, genes=regulon)
    result = sigatlas.compare(model, UNITS[unit](counts), DESIGN)
    assert "CysB" in sigatlas.suggest_labels(model)[result.differential.index[0]]
    assert (result.genes["q"][regulon].dropna() <= 0.05).mean() > 0.8


@pytest.mark.parametrize("even", [0, 0.02])
@pytest.mark.parametrize("unit", UNITS)
def test_a_fall_of_all_ribosomal_genes_survives(unit, even, model, ecoli):
    ribosomal = model.genes[ecoli.genes["symbol"][model.genes].str.fullmatch("rp[slm][A-Z]")]
    counts = simulate_counts(model, even=even, planted=-1, genes=ribosomal)
    result = sigatlas.compare(model, UNITS[unit](counts), DESIGN)
    assert result.genes["difference"][ribosomal].mean() == pytest.approx(-1, abs=0.06)
    first = result.differential.iloc[0]
    assert (first["selected"], first["difference"] < 0) == (True, True)
    assert model.signatures.sets.genes_of(first.name).isin(ribosomal).sum() > 20


def test_ratios_to_the_control_keep_their_changes(ecoli, model):
    table = ecoli.expression.filter(regex="^fur__.*_fe")
    ratios = table.sub(table.iloc[:, :2].mean(axis=1), axis=0)
    design = sigatlas.Design(list(table)[:2], list(table)[2:])
    change = sigatlas.compare_genes(ratios, design).query("untested == ''")["difference"]
    assert np.ptp((change - ratios.iloc[:, 2:].mean(axis=1)).dropna()) < 1e-9
