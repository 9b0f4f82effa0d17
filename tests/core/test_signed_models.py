"""Models with given, signed members and no compendium."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sigatlas
from sigatlas.core.genes.sets import Collection, GeneSets
from sigatlas.core.signatures.from_samples import score_samples
from sigatlas.core.stats.differential import DifferenceTest

GENES = pd.Index([f"g{number}" for number in range(2000)])
DESIGN = sigatlas.Design(list("abc"), list("def"))
SIGNS = np.resize([1.0, -1.0], 40)


def weight_table():
    """14 signatures of 40 genes, half of them negative."""
    weights = pd.DataFrame(0.0, GENES[:560], [f"S{number}" for number in range(14)])
    for column in range(14):
        weights.iloc[40 * column : 40 * column + 40, column] = SIGNS * np.linspace(3, 1, 40)
    return weights


def model_of(weights=None, **options):
    weights = weight_table() if weights is None else weights
    return sigatlas.Model.from_frames(weights, membership="given", **options)


def counts_with(changes=(), seed=0):
    """Each signature's genes share some noise, which is larger in some than in others."""
    random = np.random.default_rng(seed)
    logs = random.uniform(6, 10, (len(GENES), 1)) + random.normal(0, 0.1, (len(GENES), 6))
    shared = random.normal(size=(14, 6)) * np.geomspace(0.02, 0.08, 14)[:, None]
    logs[:560] += np.sign(weight_table().to_numpy()) @ shared
    logs[: len(changes), 3:] += np.array(changes)[:, None]
    return pd.DataFrame(random.poisson(2**logs), GENES, DESIGN.samples, dtype=float)


def score(model, table, kind="counts", selection=None):
    return score_samples(
        sigatlas.prepare(table, model, kind=kind), DifferenceTest(DESIGN), selection=selection
    )


def short_list(result):
    return result.differential.query("non_redundant").index.tolist()


def test_activity_is_the_signed_weighted_mean_of_the_centred_genes_that_are_there():
    weights = pd.DataFrame({"p53": [3.0, -1.0, 5.0, 0.0]}, ["up", "down", "absent", "other"])
    logs = pd.DataFrame({"a": [4.0, 9, 1], "b": [6.0, 5, 7]}, ["up", "down", "other"])
    assert_allclose(model_of(weights).activity(logs), [[-1.25, 1.25]])


def test_both_sides_of_a_node_rise_with_their_genes_without_a_compendium():
    weights = pd.DataFrame({"Node1": [1.0, -1.0] + [0.0] * 38}, GENES[:40])
    logs = pd.DataFrame({"a": 0.0, "b": 2.0}, GENES[:40])
    activity = sigatlas.Model.from_frames(weights).activity(logs)
    assert activity["b"].to_dict() == {"Node1pos": 1, "Node1neg": 1}


def test_given_signatures_keep_their_names():
    assert sigatlas.suggest_labels(model_of()).tolist() == weight_table().columns.tolist()


@pytest.mark.parametrize("direction", [1, -1])
def test_a_signature_whose_genes_move_both_ways_is_found(direction):
    result = score(model_of(), counts_with(direction * SIGNS))
    assert short_list(result) == ["S0"]
    assert result.differential.loc["S0", "difference"] == pytest.approx(direction, abs=0.1)


def test_genes_that_all_rise_do_not_activate_a_signature_that_expects_half_to_fall():
    assert abs(score(model_of(), counts_with([1] * 40)).differential["difference"]["S0"]) < 0.1


def test_a_falling_gene_with_a_negative_weight_drives_a_rise():
    changes = 0.5 * SIGNS
    changes[[1, 3]] = -3, 3
    drivers = score(model_of(), counts_with(changes)).differential["drivers"]["S0"].split()
    assert drivers[0] == "g1"
    assert "g3" not in drivers


def test_pathways_move_with_the_signs_and_are_enriched_among_all_genes():
    sets = {"mixed": GENES[:20], "rest": GENES[600:1100]}
    model = model_of(gene_sets=GeneSets.of(Collection("Lab", max_size=500), sets))
    pathways = score(model, counts_with(SIGNS)).pathways
    assert pathways.index.tolist() == [("S0", "mixed")]
    assert pathways["difference"].iloc[0] == pytest.approx(1, abs=0.1)
    assert len(model.gene_sets.genes) == 560 + 500


def test_a_signature_that_borrows_genes_with_opposite_signs_is_redundant():
    weights = weight_table()
    weights.iloc[:20, 1] = -3 * SIGNS[:20]
    table = score(model_of(weights), counts_with(SIGNS)).differential
    assert table.loc["S1", "difference"] < -0.3
    assert table["redundant_with"].dropna().to_dict() == {"S1": "S0"}


@pytest.mark.parametrize("kind", ["counts", "linear", "log"])
def test_silent_weak_and_absent_genes_do_not_dilute_a_change(kind):
    table = counts_with(SIGNS) * 20
    table.iloc[:8] = 0
    table.iloc[8:16] = np.random.default_rng(0).poisson(1, (8, 6))
    table = table.drop(GENES[16:24])
    result = score(model_of(), np.log2(table + 1) if kind == "log" else table, kind)
    assert result.differential.loc["S0", "difference"] == pytest.approx(1, abs=0.15)
    assert result.differential.loc["S0", "measured"] == 0.4


def test_a_signature_with_hardly_a_gene_is_not_tested():
    table = score(model_of(), counts_with(SIGNS).drop(GENES[:35])).differential
    assert np.isnan(table.loc["S0", "p"])
    assert not table.loc["S0", "selected"]


def test_fourteen_signatures_of_unequal_noise_are_seldom_called_by_chance():
    model = model_of()
    tables = [score(model, counts_with(seed=seed)).differential for seed in range(60)]
    assert sum(table["selected"].any() for table in tables) <= 6
    assert 0.02 < np.mean([table["p"] < 0.05 for table in tables]) < 0.08


def test_a_small_change_beside_a_large_one_is_significant_but_not_selected():
    counts = counts_with([*2 * SIGNS, *0.4 * SIGNS])
    table = score(model_of(), counts, selection=sigatlas.Selection("pareto")).differential
    assert table.loc["S1", "q"] < 0.05
    assert table.query("selected").index.tolist() == ["S0"]


def test_routes_that_need_a_compendium_are_refused():
    with pytest.raises(sigatlas.InputError, match="needs a compendium"):
        sigatlas.prepare(counts_with(), model_of(), route="quantile")
