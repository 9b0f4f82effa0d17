import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from sigatlas import GeneSets, InputError, Model, Signatures, suggest_labels

GENES = pd.Index([f"g{number}" for number in range(100)])


def weights(**nodes):
    return pd.DataFrame({n: pd.Series(w) for n, w in nodes.items()}, index=GENES).fillna(0.0)


def model(gene_sets=None, **nodes):
    compendium = pd.DataFrame({"low": 2.0, "high": 6.0}, index=GENES)
    compendium.loc["g9"] = 3.0
    return Model.from_frames(weights(**nodes), compendium, gene_sets=gene_sets)


def test_each_side_of_a_node_is_a_signature_and_empty_ones_are_left_out():
    found = Signatures.from_weights(
        weights(Node1={"g0": 2, "g1": 3, "g2": -2}, Node2={"g3": -1}, Node3={"g0": 0})
    )
    assert found.members().values.tolist() == [
        ["Node1pos", "g1", 3],
        ["Node1pos", "g0", 2],
        ["Node1neg", "g2", -2],
        ["Node2neg", "g3", -1],
    ]


def test_the_threshold_uses_the_sample_standard_deviation():
    # One outlier among n values lies (n - 1) / sqrt(n) sample deviations out: 2.47, then 2.67.
    sizes = [len(Signatures.from_weights(pd.DataFrame(np.eye(n, 1))).names) for n in (8, 9)]
    assert sizes == [0, 1]


def test_lookup_takes_the_original_servers_spelling():
    signatures = Signatures.from_weights(weights(Node35={"g0": 1}))
    assert list(signatures.subset(["Sig035pos"]).names) == ["Node35pos"]
    with pytest.raises(InputError, match="no signature named Node35neg"):
        signatures.subset(["Node35neg"])


def test_activity_averages_absolute_weights_over_clipped_values():
    sample = pd.DataFrame({"s": 2.0}, index=GENES[::-1])
    sample.loc[["g0", "g1", "g2", "g9"], "s"] = [3.0, 99.0, -5.0, 50.0]
    activity = model(Node1={"g0": -2, "g1": -3, "g2": -2, "g9": -2}).activity(sample)
    assert_allclose(activity.loc["Node1neg", "s"], (2 * 0.25 + 3 * 1 + 0 + 0) / 4)


@pytest.mark.parametrize(
    ("genes", "cause"), [(GENES[1:], "lacks 1 of"), (GENES.append(GENES[:1]), "more than once: g0")]
)
def test_activity_refuses_missing_and_repeated_genes(genes, cause):
    with pytest.raises(InputError, match=cause):
        model(Node1={"g0": 1}).activity(pd.DataFrame({"s": 3.0}, index=genes))


def test_labels_come_from_enrichment_or_else_from_the_heaviest_genes():
    sets = GeneSets.from_mapping({"iron uptake": GENES[:6], "other": GENES[50:60]}, GENES)
    named = model(
        sets, Node1=dict.fromkeys(GENES[:6], 1), Node2={"g20": 4, "g21": 6, "g22": 5, "g50": 3.9}
    )
    labels = suggest_labels(named, symbols=pd.Series({"g21": "abcA", "g22": ""}))
    assert labels.to_dict() == {"Node1pos": "Iron uptake", "Node2pos": "abcA, g22, g20, …"}
