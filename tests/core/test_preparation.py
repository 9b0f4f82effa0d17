import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sigatlas
from sigatlas import InputError
from sigatlas.core.signatures.imputation import GeneProfiles, impute
from tests.support.experiments import CONTROL, PLANTED, TREATMENT, simulate_counts

DESIGN = sigatlas.Design(CONTROL, TREATMENT)
UNITS = {
    "counts": lambda counts: counts,
    "TPM": lambda counts: counts / counts.sum() * 1e6,
    "log2 TPM": lambda counts: np.log2(counts / counts.sum() * 1e6 + 1),
}


def analyse(model, table, **options):
    return sigatlas.compare(model, sigatlas.prepare(table, model, **options), DESIGN)


@pytest.mark.parametrize("depth", [0.2, 4])
@pytest.mark.parametrize("unit", UNITS)
def test_depth_alone_selects_no_more_than_chance(unit, depth, ecoli_model):
    tables = (UNITS[unit](simulate_counts(ecoli_model, depth=depth, seed=s)) for s in range(20))
    selecting = sum(analyse(ecoli_model, t).differential["selected"].any() for t in tables)
    assert selecting <= 3  # A true rate of 5% gives more in under 2% of such series.


@pytest.mark.parametrize("depth", [0.2, 1, 4])
@pytest.mark.parametrize("route", [None, "tdm"])
def test_a_planted_signature_comes_first(route, depth, ecoli_model):
    counts = simulate_counts(ecoli_model, depth=depth, planted=1)
    first = analyse(ecoli_model, counts, route=route).differential.iloc[0]
    assert (first.name, first["non_redundant"], first["difference"] > 0) == (PLANTED, True, True)


def test_fold_changes_keep_their_size(ecoli_model):
    counts = simulate_counts(ecoli_model, depth=4, planted=3)
    change = analyse(ecoli_model, counts).genes["difference"][counts.index[counts["wt_1"] > 100]]
    is_planted = change.index.isin(ecoli_model.signatures.sets.genes_of(PLANTED))
    assert_allclose([change[is_planted].mean(), change[~is_planted].mean()], [3, 0], atol=0.06)


def test_centring_keeps_changes_beyond_the_compendium(ecoli_model):
    prepared = sigatlas.prepare(simulate_counts(ecoli_model, planted=12), ecoli_model)
    assert_allclose(prepared.expression.mean(axis=1), ecoli_model.compendium.mean(axis=1))
    assert prepared.scaled.max(axis=None) > 1


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (lambda c: c, "counts"),
        (lambda c: c * 0.937, "counts"),
        (UNITS["TPM"], "linear"),
        (lambda c: c / c.sum(), "linear"),
        (lambda c: c * 0.937 + 20.5, "linear"),
        (UNITS["log2 TPM"], "log"),
        (lambda c: np.log2(c + 0.5) - 8, "log"),
    ],
)
def test_the_kind_is_guessed_and_values_are_logged_once(change, kind, counts, ecoli_model):
    prepared = sigatlas.prepare(change(counts), ecoli_model)
    strong = ecoli_model.signatures.sets.genes_of(PLANTED).intersection(
        counts.query("wt_1 > 300").index
    )
    values = prepared.expression.loc[strong]
    assert prepared.kind == kind
    assert (values[TREATMENT].mean(axis=None) - values[CONTROL].mean(axis=None)) == pytest.approx(
        1.5, abs=0.25
    )


def test_only_values_like_the_compendium_are_quantile_normalised(ecoli, ecoli_model):
    noise = np.random.default_rng(0).normal(0, 0.1, (len(ecoli.expression), 4))
    alike = ecoli.expression.iloc[:, :4] * 0.8 + 3 + noise
    prepared = sigatlas.prepare(alike, ecoli_model)
    assert prepared.route == "quantile"
    assert_allclose(np.sort(prepared.expression.iloc[:, 0]), np.sort(ecoli.expression, 0).mean(1))
    unlike = alike.sub(alike.mean(axis=1), axis=0)
    assert sigatlas.prepare(unlike, ecoli_model).route == "centre"


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda c: c, {"kind": "log"}, "not on a log2 scale"),
        (lambda c: c - 1, {"kind": "counts"}, "cannot be negative"),
        (lambda c: c, {"kind": "reads"}, "one of counts, linear"),
        (lambda c: c, {"route": "none"}, "Comparable values"),
    ],
)
def test_impossible_choices_are_refused(change, options, cause, counts, ecoli_model):
    with pytest.raises(InputError, match=cause):
        sigatlas.prepare(change(counts), ecoli_model, **options)


def test_imputation_averages_the_five_nearest_genes():
    random = np.random.default_rng(0)
    compendium, scaled = random.random((300, 12)), random.random((300, 3))
    gaps = np.arange(300) % 2 == 0
    filled = impute(np.where(gaps[:, None], np.nan, scaled), GeneProfiles(compendium))
    means = compendium.mean(axis=1, keepdims=True)
    for gene in np.flatnonzero(gaps):
        distance = np.linalg.norm((compendium - means) - (compendium - means)[gene], axis=1)
        nearest = np.argsort(np.where(gaps, np.inf, distance))[:5]
        assert_allclose(filled[gene], means[gene] + (scaled - means)[nearest].mean(axis=0))
    assert_allclose(filled[~gaps], scaled[~gaps])


def test_signatures_with_most_genes_missing_are_not_tested(counts, ecoli_model):
    members = ecoli_model.signatures.sets.genes_of(PLANTED)
    kept = len(members) // 3
    result = analyse(ecoli_model, counts.drop(members[kept:])).differential
    assert result.loc[PLANTED, "measured"] == kept / len(members)
    assert pd.isna(result.loc[PLANTED, "p"])
    assert not result.loc[PLANTED, "selected"]
    assert result["p"].notna().equals(result["measured"] >= 0.5)


def test_untestable_genes_are_listed_with_their_reason(counts, ecoli_model):
    table = counts.drop("b0002").astype(float)
    table.loc["b0003", "wt_2"], table.loc["b0004"] = np.nan, 0
    result = analyse(ecoli_model, table)
    genes = result.genes.loc[["b0002", "b0003", "b0004"]]
    assert genes["untested"].tolist() == [
        "Not measured",
        "Has missing values",
        "Too few reads to test",
    ]
    assert genes["p"].isna().all()
    assert result.differential.index[0] == PLANTED
