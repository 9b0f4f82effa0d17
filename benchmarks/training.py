"""an ADAGE epoch at the size of the published model, beside the same network in PyTorch."""

import os
import statistics
from importlib.util import find_spec

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from benchmarks.timing import report, seconds
from sigatlas.core.arrays import Singles
from sigatlas.core.signatures.training.adage import Autoencoder
from sigatlas.core.signatures.training.options import TrainingOptions

GENES, SAMPLES, NODES, EPOCHS = 5549, 950, 300, 20
OPTIONS = TrainingOptions("adage", NODES)


def loss(samples: Singles, weights: Singles, node_bias: Singles, gene_bias: Singles) -> float:
    logits = expit(samples @ weights + node_bias) @ weights.T + gene_bias
    return float((np.logaddexp(0, logits) - samples * logits).sum(axis=1).mean())


def ours(samples: Singles) -> tuple[float, float]:
    """Seconds an epoch, and the loss at the end."""
    random = np.random.default_rng(0)
    network = Autoencoder(GENES, NODES, random)
    padded = network.padded(samples)
    with threadpool_limits(1):
        time = seconds(lambda: network.run_epoch(padded, OPTIONS, random), repeats=EPOCHS)
    return time, loss(samples, network.weights, network.node_bias, network.gene_bias[:GENES])


def products(samples: Singles) -> float:
    """Two forward and three backward for each batch, in plain NumPy."""
    weights = np.ones((GENES, NODES), np.float32)

    def epoch() -> None:
        for batch in np.array_split(samples, SAMPLES // OPTIONS.batch_size):
            hidden = batch @ weights
            errors = hidden @ weights.T
            _ = errors.T @ hidden, batch.T @ (errors @ weights)

    with threadpool_limits(1):
        return seconds(epoch, repeats=5)


def pytorch(samples: Singles, threads: int) -> tuple[float, float]:
    import torch
    from torch.nn import functional

    torch.set_num_threads(threads)
    torch.manual_seed(0)
    start = Autoencoder(GENES, NODES, np.random.default_rng(0)).weights
    parameters = [torch.tensor(start), torch.zeros(NODES), torch.zeros(GENES)]
    weights, node_bias, gene_bias = (parameter.requires_grad_() for parameter in parameters)
    optimiser = torch.optim.SGD(parameters, lr=OPTIONS.learning_rate, fused=True)
    values = torch.from_numpy(samples)

    def epoch() -> None:
        for batch in torch.randperm(SAMPLES).split(OPTIONS.batch_size):
            clean = values[batch]
            corrupted = clean * (torch.rand_like(clean) >= OPTIONS.corruption)
            hidden = torch.sigmoid(torch.addmm(node_bias, corrupted, weights))
            logits = functional.linear(hidden, weights, gene_bias)
            total = functional.binary_cross_entropy_with_logits(logits, clean, reduction="sum")
            optimiser.zero_grad()
            (total / len(batch)).backward()
            optimiser.step()

    time = seconds(epoch, repeats=EPOCHS)
    return time, loss(samples, *(parameter.detach().numpy() for parameter in parameters))


def main() -> None:
    random = np.random.default_rng(0)
    programs = random.normal(size=(SAMPLES, 40)) @ random.laplace(0, 0.12, (40, GENES))
    samples = expit(programs + random.normal(size=GENES)).astype(np.float32)
    runs = [ours(samples) for _ in range(3)]
    time, own_loss = statistics.median(run[0] for run in runs), runs[0][1]
    report("an epoch on one thread", time, "its matrix products alone", products(samples))
    if not find_spec("torch"):
        print("  For PyTorch beside it: .venv/bin/pip install --editable '.[benchmark]'")
        return
    for threads in sorted({1, os.cpu_count() or 1}):
        their_time, their_loss = pytorch(samples, threads)
        report("an epoch on one thread", time, f"PyTorch on {threads}", their_time)
    report(f"loss after {EPOCHS} epochs", own_loss, "PyTorch", their_loss, "nats")
