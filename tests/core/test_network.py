import numpy as np
import pandas as pd
import pytest

from sigatlas import InputError, gene_network
from sigatlas.core.signatures import network as limits


def as_weights(values):
    return pd.DataFrame(values, index=[f"g{number}" for number in range(len(values))])


@pytest.fixture
def planted():
    """g0-g9 are one module, g10-g15 its mirror image, g16-g19 another; g20 is flat."""
    random = np.random.default_rng(0)
    values = random.normal(size=(60, 200))
    first, second = 3 * random.normal(size=(2, 200))
    values[:10] += first
    values[10:16] -= first
    values[16:20] += second
    values[20] = 0.3
    return as_weights(values)


def test_edges_are_pearson_correlations_across_blocks():
    weights = as_weights(np.random.default_rng(0).normal(size=(300, 30)))
    pairs = weights.T.corr().where(np.triu(np.ones((300, 300), bool), 1)).stack()
    edges = gene_network(weights, weights.index).edges
    found = {(a, b): weight for a, b, weight in edges.itertuples(index=False)}
    assert found == pytest.approx(pairs[pairs.abs() >= 0.5].to_dict())


def test_planted_modules_are_found_and_noise_gets_none(planted):
    modules = gene_network(planted, planted.index).genes["module"]
    assert modules.fillna(0).tolist() == [1] * 10 + [2] * 6 + [3] * 4 + [0] * 40


@pytest.mark.parametrize(
    ("options", "genes"),
    [
        ({}, range(16)),
        ({"sign": "positive"}, range(10)),
        ({"sign": "negative"}, [0, *range(10, 16)]),
        ({"neighbours": False}, [0]),
        ({"cutoff": 0.99}, [0]),
    ],
)
def test_neighbours_follow_the_sign_and_cutoff(planted, options, genes):
    found = gene_network(planted, ["g0"], **options).genes
    assert set(found.index) == {f"g{number}" for number in genes}
    assert list(found.index[found["in_query"]]) == ["g0"]


def test_what_is_left_out_is_counted(planted, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NEIGHBOURS", 4)
    monkeypatch.setattr(limits, "MAX_EDGES", 3)
    network = gene_network(planted, ["g0"])
    assert (len(network.genes), network.omitted_neighbours) == (5, 11)
    assert (len(network.edges), network.omitted_edges) == (3, 7)


@pytest.mark.parametrize(
    ("genes", "options", "cause"),
    [
        ([], {}, "at least one gene"),
        (["zzz"], {}, "not in the model: zzz"),
        (["g0"], {"cutoff": 0}, "cutoff"),
        (map(str, range(3001)), {}, "up to 3000 genes"),
    ],
)
def test_bad_input_names_its_cause(planted, genes, options, cause):
    with pytest.raises(InputError, match=cause):
        gene_network(planted, genes, **options)
