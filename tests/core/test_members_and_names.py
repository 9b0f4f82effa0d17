"""ICA's membership rule, and the names that signatures are given."""

import numpy as np
import pandas as pd
import pytest

import sigatlas
from sigatlas.core.signatures.training.ica import distinct
from sigatlas.core.signatures.training.importing import guess_membership


def noise(nodes):
    return np.random.default_rng(0).normal(size=(2000, nodes))


def test_tails_finds_the_planted_members_where_the_sd_rule_adds_noise():
    values = noise(1)
    values[:12, 0], values[12:16, 0] = 9, -9
    weights = pd.DataFrame(values, columns=["Node1"])
    found = sigatlas.Signatures.from_weights(weights, "tails").sets
    assert [list(found.genes_of(name)) for name in found.names] == [[*range(12)], [*range(12, 16)]]
    assert sigatlas.Signatures.from_weights(weights).sizes.sum() > 16


def test_one_huge_weight_does_not_hide_the_rest():
    values = noise(1)
    values[:3, 0] = 100, 9, 9
    assert sigatlas.Signatures.from_weights(pd.DataFrame(values), "tails").sizes.tolist() == [3]


def test_noise_and_constant_nodes_have_hardly_a_member():
    weights = pd.DataFrame(noise(100)).assign(flat=1.0)
    # Of 200,000 normal values, 13 are expected beyond four SDs.
    assert sigatlas.Signatures.from_weights(weights, "tails").sizes.sum() < 30


def test_components_with_the_same_heavy_genes_are_kept_once():
    values = noise(3)
    values[:3, 0], values[:3, 1], values[3:6, 2] = 12, -12, 12
    assert np.array_equal(distinct(values, 2), values[:, [0, 2]])


def test_imported_weights_get_the_rule_of_their_kind(ecoli):
    guesses = {slug: guess_membership(weights) for slug, weights in ecoli.weights.items()}
    assert guesses == {"ecoli-ica": "tails", "ecoli-eadage": "sd", "ecoli-adage": "sd"}


def test_names_are_unique_and_have_at_most_two_regulators(ecoli):
    for slug in ecoli.weights:
        labels = sigatlas.suggest_labels(ecoli.model(slug))
        assert labels.is_unique
        assert labels.str.count(" regulon").max() <= 2


@pytest.mark.parametrize(
    ("heavy", "light", "start"),
    [
        ("lacZ lacY lacA", "galE galT galK galM galP", "LacI regulon"),
        ("fimA fimI fimC fimD fimF fimG fimH", "", "fimAICDFGH operon (type 1 fimbriae"),
        ("lon", "guaC mukF ydfZ", "lon (Lon protease), "),
    ],
)
def test_a_name_follows_the_heavy_genes(ecoli, heavy, light, start):
    symbols = ecoli.genes["symbol"].reindex(ecoli.expression.index)
    weights = pd.DataFrame(
        {"Node1": 3.0 * symbols.isin(heavy.split()) + symbols.isin(light.split())}
    )
    model = sigatlas.Model.from_frames(weights, organism=ecoli.organism)
    assert sigatlas.suggest_labels(model)["Node1pos"].startswith(start)
