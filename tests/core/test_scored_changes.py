"""Signatures scored from the genes' changes, without samples."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import false_discovery_control, norm

import sigatlas
from sigatlas.core.genes.resolving import resolve
from sigatlas.core.results.from_design import gene_tests
from sigatlas.core.results.gene_results import GeneResults
from sigatlas.core.signatures.from_changes import score_changes
from sigatlas.core.signatures.from_samples import score_samples
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.differential import DifferenceTest
from tests.support.public_counts import hypoxia_counts, unpacked

GENES = pd.Index([f"g{number}" for number in range(3000)])
SIGNS = np.resize([1.0, -1.0], 50)
WEIGHTS = pd.DataFrame(np.kron(np.eye(14), SIGNS[:, None]), GENES[:700]).add_prefix("S")
MODEL = sigatlas.Model.from_frames(WEIGHTS, membership="given")


def results_with(planted=0.0, seed=0):
    """Errors of 0.3, with a correlation of 0.15 within each signature."""
    random = np.random.default_rng(seed)
    z = random.normal(size=len(GENES))
    z[:700] = 0.85**0.5 * z[:700] + 0.15**0.5 * WEIGHTS.to_numpy() @ random.normal(size=14)
    z[:50] += planted * SIGNS / 0.3
    p = 2 * norm.sf(abs(z))
    table = pd.DataFrame({"difference": 0.3 * z, "p": p, "q": false_discovery_control(p)}, GENES)
    return GeneResults(table, "file")


def both_ways(model, table, control, treatment, kind):
    test = DifferenceTest(sigatlas.Design(list(control), list(treatment)))
    return (
        score_samples(Prepared(table, model, kind), test),
        score_changes(model, gene_tests(table, test, kind=kind)),
    )


def test_a_planted_signed_change_is_found_alone():
    table = score_changes(MODEL, results_with(-1.0)).differential
    assert table.query("non_redundant").index.tolist() == ["S0"]
    assert table.loc["S0", "difference"] == pytest.approx(-1, abs=0.25)


def test_noise_that_a_signatures_genes_share_is_not_called():
    p = np.array([score_changes(MODEL, results_with(seed=s)).differential["p"] for s in range(40)])
    assert 0.005 < (p < 0.05).mean() < 0.05


def test_adjusted_p_values_alone_give_much_the_same_test():
    genes = results_with(1.0)
    only_q = replace(genes, table=genes.table.assign(p=np.nan))
    t = [score_changes(MODEL, each).differential.loc["S0", "t"] for each in (genes, only_q)]
    assert t[1] == pytest.approx(t[0], rel=0.1)


def test_without_p_values_there_are_differences_and_an_untested_list():
    genes = GeneResults(results_with(1.0).table.assign(p=np.nan, q=np.nan), "file")
    table = score_changes(MODEL, genes).differential
    assert table.index[0] == "S0"
    assert table["p"].isna().all()
    assert table["non_redundant"].iloc[0]


def test_a_table_of_significant_genes_only_is_refused():
    with pytest.raises(sigatlas.InputError, match="only significant genes"):
        score_changes(MODEL, GeneResults(results_with(2.0).changed, "file"))


def test_fur_tells_the_same_story_as_its_samples(ecoli_model):
    names = ecoli_model.compendium.filter(regex="^fur__.*_fe").columns
    results = both_ways(ecoli_model, ecoli_model.compendium, names[:2], names[2:], "comparable")
    samples, changes = (result.differential for result in results)
    assert changes.columns.equals(samples.columns)
    assert results[1].marginal.columns.equals(results[0].marginal.columns)
    assert results[1].pathways.columns.equals(results[0].pathways.columns)
    assert changes.index[:2].equals(samples.index[:2])
    assert "Fur" in sigatlas.suggest_labels(ecoli_model)[changes.index[0]]
    assert_allclose(changes["difference"][samples.index], samples["difference"], atol=1e-9)


# Replicates 1 and 2 of ica differ from 3 and 4 in hundreds of genes, so that split is no null.
@pytest.mark.parametrize(
    ("study", "partner"), [("minspan", 1), ("minspan", 2), ("minspan", 3), ("ica", 2), ("ica", 3)]
)
def test_real_replicates_do_not_differ(ecoli_model, study, partner):
    names = ecoli_model.compendium.filter(like=f"{study}__wt_glc__").columns[:4]
    control = names[[0, partner]]
    test = DifferenceTest(sigatlas.Design(list(control), list(names.drop(control))))
    genes = gene_tests(ecoli_model.compendium, test, kind="comparable")
    assert not score_changes(ecoli_model, genes).differential["selected"].any()


@pytest.fixture(scope="module")
def progeny():
    return sigatlas.load_pack("human").model()


@pytest.fixture(scope="module")
def airway(reference_data, tmp_path_factory, progeny):
    root = unpacked(reference_data, "bioconnector/workshops", tmp_path_factory.mktemp("airway"))
    counts = pd.read_csv(root / "data/airway_rawcounts.csv", index_col=0).astype(float)
    counts = counts[counts.sum(axis=1) >= 15]
    return counts.groupby(resolve(counts.index, progeny.gene_index).gene_by_name).sum()


def test_dexamethasone_tells_the_same_story_as_its_samples(progeny, airway):
    for result in both_ways(progeny, airway, airway.columns[::2], airway.columns[1::2], "counts"):
        first = result.differential.head(2)
        assert first["non_redundant"].all()
        assert np.sign(first["difference"]).to_dict() == {"Androgen": 1, "p53": -1}


@pytest.mark.parametrize("partner", [2, 4, 6])
def test_untreated_cell_lines_do_not_differ(progeny, airway, partner):
    control = airway.columns[[0, partner]]
    for result in both_ways(progeny, airway, control, airway.columns[::2].drop(control), "counts"):
        assert not result.differential["selected"].any()


def test_hypoxia_leads_from_samples_and_from_changes(progeny, reference_data, tmp_path):
    counts = hypoxia_counts(reference_data, tmp_path).astype(float).rename(index=str)
    groups = (counts.filter(like=name).columns for name in ("normoxia", "hypoxia"))
    for result in both_ways(progeny, counts, *groups, "counts"):
        assert result.differential.index[0] == "Hypoxia"
        assert result.differential["difference"].iloc[0] > 0.5
        assert result.differential["non_redundant"].iloc[0]
