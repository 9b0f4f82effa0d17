"""ADAGE: a denoising autoencoder with tied weights."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg.blas import sgemm
from scipy.special import expit

from sigatlas.core.errors import InputError
from sigatlas.core.prepare.scaling import GeneRanges
from sigatlas.core.progress import Progress, ignore_progress

Singles = NDArray[np.float32]


def train_adage(
    compendium: pd.DataFrame,
    *,
    nodes: int = 100,
    epochs: int = 500,
    batch_size: int = 10,
    learning_rate: float = 0.01,
    corruption: float = 0.1,
    seed: int = 0,
    progress: Progress = ignore_progress,
) -> pd.DataFrame:
    """Learn a gene-by-node weight matrix from a gene-by-sample compendium of log expression.

    Genes are scaled to 0..1. Each step zeroes a share (`corruption`) of the inputs and trains
    one sigmoid layer and its transpose to restore them, by stochastic gradient descent on the
    cross-entropy summed over genes. The defaults are those of Tan et al. 2016
    (doi:10.1128/mSystems.00025-15).
    """
    if min(nodes, epochs, batch_size) < 1 or not learning_rate > 0:
        raise InputError("Nodes, epochs, batch size and learning rate must all be above zero.")
    if not 0 <= corruption < 1:
        raise InputError("Corruption must be at least 0 and below 1.")
    if min(compendium.shape) < 2:
        raise InputError("Training needs at least two genes and two samples.")

    scaled = GeneRanges.of(compendium).scale(compendium)
    samples = np.ascontiguousarray(scaled.to_numpy(dtype=np.float32).T)
    random = np.random.default_rng(seed)
    network = Autoencoder(len(compendium), nodes, random)
    for epoch in range(epochs):
        progress(epoch / epochs, f"Epoch {epoch + 1} of {epochs}")
        order = random.permutation(len(samples))
        for start in range(0, len(order), batch_size):
            clean = samples[order[start : start + batch_size]].T
            kept = corruption <= random.random(clean.shape[::-1], dtype=np.float32).T
            network.descend(clean, clean * kept, learning_rate)

    names = [f"Node{number}" for number in range(1, nodes + 1)]
    return pd.DataFrame(network.weights.astype(np.float64), index=compendium.index, columns=names)


class Autoencoder:
    """The parameters, in column order so that BLAS updates them in place."""

    def __init__(self, genes: int, nodes: int, random: np.random.Generator) -> None:
        bound = 4 * np.sqrt(6 / (genes + nodes))
        initial = random.uniform(-bound, bound, (genes, nodes))
        self.weights: Singles = np.asfortranarray(initial, dtype=np.float32)
        self.node_bias: Singles = np.zeros((nodes, 1), dtype=np.float32)
        self.gene_bias: Singles = np.zeros((genes, 1), dtype=np.float32)

    def descend(self, clean: Singles, corrupted: Singles, learning_rate: float) -> None:
        """Take one gradient step on a gene-by-sample batch."""
        # All products use SciPy's BLAS: NumPy's has a second thread pool that would fight it.
        hidden = expit(sgemm(1.0, self.weights, corrupted, trans_a=1) + self.node_bias)
        gene_error = expit(sgemm(1.0, self.weights, hidden) + self.gene_bias) - clean
        node_error = sgemm(1.0, self.weights, gene_error, trans_a=1) * hidden * (1 - hidden)

        step = learning_rate / clean.shape[1]
        # Stacking the encoder's and decoder's gradients costs one pass over the weights, not two.
        by_gene = np.hstack([corrupted, gene_error])
        by_node = np.hstack([node_error, hidden])
        sgemm(-step, by_gene, by_node, beta=1.0, c=self.weights, trans_b=1, overwrite_c=1)
        self.node_bias -= step * node_error.sum(axis=1, keepdims=True)
        self.gene_bias -= step * gene_error.sum(axis=1, keepdims=True)
