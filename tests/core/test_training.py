import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import expit

from sigatlas import GeneSets, InputError, Model, Signatures, match_signatures, train
from sigatlas.core.enrichment.overlap import enrich_each
from sigatlas.core.signatures.training import eadage
from sigatlas.core.signatures.training.adage import Autoencoder
from sigatlas.core.signatures.training.options import TrainingOptions

GENES = pd.Index([f"g{number}" for number in range(300)])
PROGRAMS = {f"p{n}": GENES[10 * n : 10 * n + 10] for n in range(3)}
METHODS = ["ica", "adage", "eadage", "pca", "nmf"]
QUICK = {"nodes": 10, "epochs": 300, "members": 3}


def compendium(strength):
    random = np.random.default_rng(0)
    values = random.normal(size=(300, 100))
    values[:30] += strength * np.repeat(random.random((3, 100)) < 0.5, 10, axis=0)
    return pd.DataFrame(values, index=GENES)


def trained(expression, method):
    weights = train(expression, method=method, **QUICK)
    return Signatures.from_weights(weights, TrainingOptions(method).membership)


def programs_found(expression, method):
    signatures = trained(expression, method)
    enriched = enrich_each(signatures.sets, GeneSets.from_mapping(PROGRAMS, GENES))
    return set(enriched["set"][enriched["p"] < 1e-6])


def test_a_step_follows_the_numerical_gradient_of_the_cross_entropy():
    random, genes = np.random.default_rng(0), 150  # More than one block, and not a whole number.
    network = Autoencoder(genes, 3, random)
    clean = random.random((4, genes), dtype=np.float32)
    corrupted = clean * (random.random((4, genes)) > 0.3)

    def parameters():
        parts = network.weights, network.node_bias, network.gene_bias[:genes]
        return np.concatenate([part.ravel() for part in parts], dtype=float)

    def loss(flat):
        weights, node_bias, gene_bias = np.split(flat, [3 * genes, 3 * genes + 3])
        weights = weights.reshape(genes, 3)
        restored = expit(expit(corrupted @ weights + node_bias) @ weights.T + gene_bias)
        return -(clean * np.log(restored) + (1 - clean) * np.log1p(-restored)).sum(axis=1).mean()

    for _ in range(2):  # The second step would show padding that had picked up weight.
        before = parameters()
        network.descend(network.padded(clean), network.padded(corrupted), learning_rate=0.5)
        assert_allclose((before - parameters()) / 0.5, approx_fprime(before, loss), atol=2e-5)


@pytest.mark.parametrize("method", METHODS)
def test_planted_programs_become_signatures_and_noise_yields_none(method):
    assert programs_found(compendium(strength=8), method) == set(PROGRAMS)
    assert programs_found(compendium(strength=0), method) == set()


@pytest.mark.parametrize("method", ["ica", "adage", "eadage"])
def test_the_seed_decides_the_result(method):
    options = {"method": method, "nodes": 5, "epochs": 2, "members": 3}
    first, again, other = (train(compendium(1), seed=seed, **options) for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize("method", METHODS)
def test_members_weigh_one_on_average_whatever_the_method(method):
    members = trained(compendium(8), method).members()
    by_node = members["weight"].abs().groupby(members["signature"].str[:-3]).mean()
    assert_allclose(by_node, 1, atol=0.02)


def test_ica_finds_the_same_signatures_from_another_seed(ecoli):
    weights = [train(ecoli.expression, nodes=40, seed=seed) for seed in (1, 2)]
    matches = match_signatures(*(Model.from_frames(w, membership="tails") for w in weights))
    found_again = matches.index[(matches["jaccard"] > 0.8) & matches.index.str.endswith("pos")]
    correlations = weights[0][found_again.str.removesuffix("pos")].corr().abs()
    # Copies of one program are not counted. Left unmerged, they hold this to 23.
    assert (np.tril(correlations, -1).max(axis=1) < 0.65).sum() >= 27


@pytest.mark.parametrize("at_once", [6000, 12])
def test_an_ensemble_averages_nodes_that_come_in_any_order_and_sign(monkeypatch, at_once):
    monkeypatch.setattr(eadage, "_MOST_NODES_AT_ONCE", at_once)
    random = np.random.default_rng(0)
    truth = random.laplace(size=(500, 4)).astype(np.float32)
    members = [
        (truth + random.normal(0, 0.7, truth.shape))[:, random.permutation(4)]
        * random.choice([-1, 1], 4)
        for _ in range(9)
    ]

    def agreement(weights):
        return np.abs(np.corrcoef(truth.T, weights.T)[:4, 4:]).max(axis=1)

    assert agreement(members[0]).max() < 0.93
    assert agreement(eadage.combine_members(members)).min() > 0.98


def test_the_folder_for_checkpoints_is_made_with_its_parents(tmp_path):
    folder = tmp_path / "runs" / "first"
    train(compendium(1), method="eadage", nodes=4, epochs=1, members=2, checkpoints=folder)
    assert len(list(folder.iterdir())) == 2


def test_a_stopped_ensemble_resumes_from_its_finished_members(tmp_path, monkeypatch):
    options = {"method": "eadage", "nodes": 4, "epochs": 20, "members": 6}
    whole = train(compendium(8), **options)

    def stop_after_two(share, stage):
        if len(list(tmp_path.iterdir())) >= 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(eadage.os, "cpu_count", lambda: 1)
    with pytest.raises(KeyboardInterrupt):
        train(compendium(8), checkpoints=tmp_path, progress=stop_after_two, **options)
    trained, fit = [], eadage.fit_adage
    monkeypatch.setattr(eadage, "fit_adage", lambda *a: trained.append(a[2]) or fit(*a))
    assert train(compendium(8), checkpoints=tmp_path, **options).equals(whole)
    assert trained == [2, 3, 4, 5]
    # Members of other data are never taken for these.
    assert not train(compendium(7), checkpoints=tmp_path, **options).equals(whole)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nodes": -1}, "nodes must be"),
        ({"corruption": 1}, "between 0 and 1"),
        ({"learning_rate": float("nan")}, "between 0 and 1"),
        ({"method": "umap"}, "must be one of"),
        ({"method": "pca", "nodes": 100}, "at most 99 nodes"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        train(compendium(1), **options)


def test_a_compendium_with_nothing_to_learn_is_refused():
    with pytest.raises(InputError, match="10 samples"):
        train(compendium(1).iloc[:, :6])
    with pytest.raises(InputError, match="All the samples are the same"):
        train(compendium(1) * 0)
