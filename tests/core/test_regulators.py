"""Regulators' activities, from signed regulons."""

import numpy as np
import pandas as pd
import pytest
import scipy

import sigatlas
from sigatlas.core.enrichment.regulators import regulator_activities
from sigatlas.core.genes.sets import Collection, GeneSets
from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.results.gene_results import GeneResults
from sigatlas.core.stats.differential import differential

GENES = pd.Index([f"g{number}" for number in range(1000)])
SIGNS = {
    "Repressor": dict.fromkeys(GENES[:30], -1),
    "Passenger": dict.fromkeys(GENES[15:45], 1),
    "Dual": dict.fromkeys(GENES[50:60], 1) | dict.fromkeys(GENES[60:70], -1),
    **{f"Idle{at}": dict.fromkeys(GENES[at : at + 20], 1) for at in range(100, 1000, 20)},
}
SETS = GeneSets.of(
    Collection("Regulons", "regulon"),
    [NamedSet(f"{name} regulon", "", tuple(signs), signs) for name, signs in SIGNS.items()],
    GENES,
)


def signs_of(name):
    return pd.Series(SIGNS[name]).reindex(GENES, fill_value=0)


def genes_with(changes, size=3, seed=0):
    """Each five neighbours share half of their noise, as an operon's genes do."""
    random = np.random.default_rng(seed)
    shared = random.normal(size=(len(GENES) // 5, 2 * size)).repeat(5, axis=0)
    table = pd.DataFrame(0.2 * (shared + random.normal(size=shared.shape)), GENES).add_prefix("s")
    table.iloc[:, size:] += np.asarray(changes)[:, None]
    return GeneResults(differential(table, sigatlas.Design(list(table)[:size], list(table)[size:])))


def test_planted_regulators_are_found_with_their_directions_and_without_passengers():
    genes = genes_with(1.5 * signs_of("Dual") - 2 * signs_of("Repressor"))
    table = regulator_activities(genes, SETS)
    found = table.query("q <= 0.05")
    assert found["activity"].to_dict() == pytest.approx({"Repressor": -2, "Dual": 1.5}, abs=0.2)
    assert found["targets"].tolist() == [30, 20]
    for name in ("Dual", "Passenger"):
        line = scipy.stats.linregress(signs_of(name), genes.table["difference"])
        assert table.loc[name, "t"] == pytest.approx(line.slope / line.stderr)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_correlated_noise_seldom_names_a_regulator(size):
    nulls = (genes_with(np.zeros(len(GENES)), size, seed) for seed in range(100))
    assert np.mean([regulator_activities(n, SETS)["q"].min() <= 0.05 for n in nulls]) <= 0.05


def test_changes_that_ignore_the_regulons_seldom_name_one():
    changes = np.random.default_rng(0).normal(size=(100, len(GENES)))
    tables = (regulator_activities(genes_with(each), SETS) for each in changes)
    assert np.mean([table["q"].min() <= 0.05 for table in tables]) <= 0.05


def test_without_replicates_regulators_are_ranked_and_untested():
    table = regulator_activities(genes_with(2 * signs_of("Dual"), size=1), SETS)
    assert (table.index[0], table["q"].isna().all()) == ("Dual", True)


def test_there_is_no_answer_without_signs_or_without_unchanged_genes():
    genes = genes_with(2 * signs_of("Dual"))
    assert regulator_activities(genes, GeneSets.of(Collection("Lab"), SIGNS)) is None
    assert regulator_activities(GeneResults(genes.changed, "file"), SETS) is None


def test_deleting_fur_makes_fur_less_active(ecoli, tmp_path):
    table = ecoli.expression.filter(regex="^fur__.*_fe")
    table.set_axis(["wt_1", "wt_2", "ko_1", "ko_2"], axis=1).to_csv(tmp_path / "iron.csv")
    result = sigatlas.analyze(tmp_path / "iron.csv", control="wt", treatment="ko", overview=False)
    first = result.regulators.iloc[0]
    assert (first.name, first["activity"] < 0, first["q"] < 0.001) == ("Fur", True, True)
    result.save(tmp_path / "out")
    assert pd.read_csv(tmp_path / "out/regulators.tsv", sep="\t")["regulator"][0] == "Fur"
