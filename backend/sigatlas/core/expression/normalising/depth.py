"""Logarithms that do not depend on how deeply each sample was sequenced."""

import numpy as np

from sigatlas.core.arrays import Floats, mean_of_known

PSEUDO_READS = 2


def size_factors(values: Floats) -> Floats:
    """Median of ratios (Anders and Huber 2010, doi:10.1186/gb-2010-11-10-r106).

    Only the better expressed half of the genes is used. The ratio of two small counts is so
    coarse that its median leans one way in a shallow library and the other in a deep one.
    """
    totals = mean_of_known(values, axis=0)
    reference = mean_of_known(values / totals, axis=1)
    strong = reference >= np.median(reference[reference > 0])
    ratios = values.T.compress(strong, axis=1)
    ratios /= reference[strong]
    median = np.nanmedian if np.isnan(ratios).any() else np.median
    factors: Floats = median(ratios, axis=1, overwrite_input=True)
    factors = np.where(factors > 0, factors, totals)
    return factors / float(np.exp(np.log(factors).mean()))


def log_counts(counts: Floats) -> Floats:
    """log2 of depth-corrected counts, with a pseudo-count of two reads in the shallowest library.

    The mean logarithm of a noisy count falls short of the logarithm of its mean, and more so in
    a shallow library. Signatures add that up over many genes, so the shortfall that Poisson
    noise predicts is put back.
    """
    depth = size_factors(counts)
    corrected = counts / depth
    shifted = corrected + PSEUDO_READS / max(depth.min(), float(np.median(depth)) / 10)
    corrected /= shifted
    corrected /= 2 * depth
    shifted += corrected
    return np.log2(shifted, out=shifted)


def log_linear(values: Floats, least_pseudo_count: float = 0) -> Floats:
    """log2, with a pseudo-count only if there are zeros: the level below which they appear."""
    values = np.maximum(values, 0)
    if not (values == 0).any():
        return np.log2(values)
    floors = [np.quantile(sample[sample > 0], 0.05) for sample in values.T]
    pseudo_count = min(max(floors), 10 * float(np.median(floors)))
    return np.log2(values + max(pseudo_count, least_pseudo_count))


def level_linear(values: Floats, least_pseudo_count: float = 0) -> Floats:
    """log2 of values such as TPM or intensities, with each sample's overall level removed."""
    values = np.maximum(values, 0)
    return log_linear(values / size_factors(values), least_pseudo_count)


def level_logs(logs: Floats) -> Floats:
    """The same for log2 values. Those that tie for a sample's lowest were zeros."""
    lowest = np.nanmin(logs, axis=0)
    pseudo_counts = np.where((logs == lowest).sum(axis=0) > 1, np.exp2(lowest), 0)
    return level_linear(np.exp2(logs) - pseudo_counts, pseudo_counts.max())
