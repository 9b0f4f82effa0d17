import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy.stats import kstest

import sigatlas
from tests.support.server import FUR

GENES = pd.Index([f"g{number}" for number in range(1000)])


def random_case(seed):
    random = np.random.default_rng(seed)
    sets = {
        f"s{n}": random.choice(GENES, random.integers(5, 40), replace=False) for n in range(100)
    }
    return pd.Series(random.normal(size=len(GENES)), GENES), sets


def run(ranking, sets):
    return sigatlas.gsea(ranking, sigatlas.GeneSets.from_mapping(sets, GENES))


def test_scores_equal_the_running_sum_walked_gene_by_gene():
    ranking, sets = random_case(0)
    ordered = ranking.sort_values(ascending=False)
    for name, score in run(ranking, sets)["es"].items():
        hits = ordered.abs() * ordered.index.isin(sets[name])
        walk = np.cumsum(np.where(hits > 0, hits / hits.sum(), -1 / (hits == 0).sum()))
        assert_allclose(score, walk[np.abs(walk).argmax()])


def test_random_sets_pass_by_chance_only():
    results = [run(*random_case(seed)) for seed in range(20)]
    assert kstest(pd.concat(results)["p"], "uniform").pvalue > 0.01
    # Each direction has its own rate of 5%.
    assert sum((result["q"] <= 0.05).any() for result in results) <= 4


def test_a_planted_set_comes_first():
    ranking, sets = random_case(0)
    ranking[sets["s7"]] -= 2
    first = run(ranking, sets).iloc[0]
    assert (first.name, first["nes"] < 0, first["q"] < 0.01) == ("s7", True, True)


def test_both_approaches_find_the_fur_pathways(ecoli, ecoli_model):
    result = sigatlas.compare(ecoli_model, ecoli.expression, sigatlas.Design(**FUR))
    table = sigatlas.beside_gsea(result, ecoli_model.gene_sets)
    assert table["found_by"]["iron import into cell"] == "both"
    assert set(table["found_by"]) == {"both", "signatures", "gsea", ""}


def test_thousands_of_random_sets_pass_by_chance_only():
    random = np.random.default_rng(0)
    members = {f"s{n}": GENES[random.choice(1000, 5 + n % 10, replace=False)] for n in range(6000)}
    sets = sigatlas.GeneSets.from_mapping(members, GENES)
    rankings = (pd.Series(random.normal(size=1000), GENES) for _ in range(20))
    lowest = [sigatlas.gsea(ranking, sets, seed=n)["q"].min() for n, ranking in enumerate(rankings)]
    assert sum(q <= 0.05 for q in lowest) <= 4
