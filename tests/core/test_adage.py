import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import expit

from sigatlas import GeneSets, InputError, Signatures, train_adage
from sigatlas.core.models.adage import Autoencoder
from sigatlas.core.stats.enrichment import enrich_each

GENES = pd.Index([f"g{number}" for number in range(300)])
PROGRAMS = {f"p{n}": GENES[10 * n : 10 * n + 10] for n in range(3)}


def compendium(strength):
    random = np.random.default_rng(0)
    values = random.normal(size=(300, 100))
    values[:30] += strength * np.repeat(random.random((3, 100)) < 0.5, 10, axis=0)
    return pd.DataFrame(values, index=GENES)


def programs_found(expression):
    signatures = Signatures.from_weights(train_adage(expression, nodes=10, epochs=300))
    enriched = enrich_each(signatures.sets, GeneSets.from_mapping(PROGRAMS, GENES))
    return set(enriched["set"][enriched["p"] < 1e-6])


def test_a_step_follows_the_numerical_gradient_of_the_cross_entropy():
    random = np.random.default_rng(0)
    network = Autoencoder(6, 3, random)
    clean = random.random((6, 4), dtype=np.float32)
    corrupted = clean * (random.random((6, 4)) > 0.3)

    def parameters():
        parts = network.weights, network.node_bias, network.gene_bias
        return np.concatenate([part.ravel() for part in parts], dtype=float)

    def loss(flat):
        weights, node_bias, gene_bias = flat[:18].reshape(6, 3), flat[18:21, None], flat[21:, None]
        restored = expit(weights @ expit(weights.T @ corrupted + node_bias) + gene_bias)
        return -(clean * np.log(restored) + (1 - clean) * np.log1p(-restored)).sum(axis=0).mean()

    before = parameters()
    network.descend(clean, corrupted, learning_rate=0.5)
    assert_allclose((before - parameters()) / 0.5, approx_fprime(before, loss), atol=1e-5)


def test_planted_programs_become_signatures():
    assert programs_found(compendium(strength=8)) == set(PROGRAMS)


def test_noise_yields_no_program():
    assert programs_found(compendium(strength=0)) == set()


def test_the_seed_decides_the_result():
    first, again, other = (train_adage(compendium(1), nodes=3, epochs=2, seed=s) for s in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_progress_is_reported_each_epoch():
    shares = []
    train_adage(compendium(1), nodes=2, epochs=4, progress=lambda share, _: shares.append(share))
    assert shares == [0, 0.25, 0.5, 0.75]


@pytest.mark.parametrize("options", [{"nodes": 0}, {"corruption": 1}, {"learning_rate": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        train_adage(compendium(1), **options)
