"""ADAGE: a denoising autoencoder with tied weights."""

import numpy as np
from scipy.linalg.blas import sgemm

from sigatlas.core.arrays import Singles
from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.signatures.training.options import TrainingOptions

# BLAS multiplies matrices this small without first copying them, which for a batch of ten
# would take longer than the arithmetic.
_WEIGHTS_IN_A_BLOCK = 40_000


def fit_adage(
    scaled: Singles, options: TrainingOptions, member: int = 0, progress: Progress = ignore_progress
) -> Singles:
    """Gene-by-node weights from gene-by-sample values between 0 and 1.

    Each step zeroes a share of the inputs and trains one sigmoid layer and its transpose to
    restore them, by stochastic gradient descent on the cross-entropy summed over genes.
    """
    random = np.random.default_rng([options.seed, member])
    network = Autoencoder(len(scaled), options.nodes, random)
    samples = network.padded(scaled.T)
    for epoch in range(options.epochs):
        progress(epoch / options.epochs, "Training the autoencoder")
        network.run_epoch(samples, options, random)
    return network.weights


class Autoencoder:
    """The genes are padded to whole blocks. Padding has no input and no error, so it is inert."""

    def __init__(self, genes: int, nodes: int, random: np.random.Generator) -> None:
        block = min(128, max(16, _WEIGHTS_IN_A_BLOCK // nodes // 16 * 16))
        self._genes = genes
        self._blocks = np.zeros((-(-genes // block), block, nodes), dtype=np.float32)
        self.weights: Singles = self._blocks.reshape(-1, nodes)[:genes]
        bound = 4 * np.sqrt(6 / (genes + nodes))
        self.weights[:] = random.uniform(-bound, bound, (genes, nodes))
        self.node_bias = np.zeros(nodes, dtype=np.float32)
        self.gene_bias = np.zeros(len(self._blocks) * block, dtype=np.float32)

    def padded(self, samples: Singles) -> Singles:
        padding = ((0, 0), (0, len(self.gene_bias) - self._genes))
        return np.pad(np.ascontiguousarray(samples, dtype=np.float32), padding)

    def run_epoch(
        self, samples: Singles, options: TrainingOptions, random: np.random.Generator
    ) -> None:
        order = random.permutation(len(samples))
        for start in range(0, len(order), options.batch_size):
            clean = samples[order[start : start + options.batch_size]]
            kept = random.random(clean.shape, dtype=np.float32) >= options.corruption
            self.descend(clean, clean * kept, options.learning_rate)

    def descend(self, clean: Singles, corrupted: Singles, learning_rate: float) -> None:
        """Take one gradient step on a padded sample-by-gene batch."""
        batch = len(clean)
        hidden = _sigmoid(self._to_nodes(corrupted) + self.node_bias)
        decoded = (self._blocks @ hidden.T.copy()).reshape(-1, batch).T
        gene_error = _sigmoid(np.add(decoded, self.gene_bias, order="C")) - clean
        gene_error[:, self._genes :] = 0
        node_error = self._to_nodes(gene_error) * hidden * (1 - hidden)

        step = learning_rate / batch
        # Stacking the encoder's and decoder's gradients costs one pass over the weights, not two.
        by_gene = self._by_block(np.vstack([corrupted, gene_error])).copy()
        by_node = np.vstack([node_error, hidden]).T
        for weights, genes in zip(self._blocks, by_gene, strict=True):
            sgemm(-step, by_node, genes.T, beta=1.0, c=weights.T, trans_b=1, overwrite_c=1)
        self.node_bias -= step * node_error.sum(axis=0)
        self.gene_bias -= step * gene_error.sum(axis=0)

    def _by_block(self, batch: Singles) -> Singles:
        return batch.reshape(len(batch), len(self._blocks), -1).transpose(1, 0, 2)

    def _to_nodes(self, batch: Singles) -> Singles:
        sums: Singles = (self._by_block(batch) @ self._blocks).sum(axis=0)
        return sums


def _sigmoid(values: Singles) -> Singles:
    """By way of `tanh`, which NumPy vectorises: seven times as fast as `expit`."""
    result: Singles = 0.5 * np.tanh(0.5 * values) + 0.5
    return result
