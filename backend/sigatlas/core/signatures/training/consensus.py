"""Finding the same node in several runs, whichever way round each run learned it."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform

from sigatlas.core.arrays import Singles

Cluster = NDArray[np.intp]


def standardised(weights: Singles) -> Singles:
    """Each node centred and of length one, so that products are correlations."""
    centred = weights - weights.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    result: Singles = centred / np.where(lengths > 0, lengths, 1)
    return result


def distances(correlations: Singles) -> Singles:
    """1 - |r|, in the condensed form that SciPy clusters."""
    condensed = squareform(correlations, checks=False)
    result: Singles = np.maximum(1 - np.abs(condensed), 0)
    return result


def clusters_by_size(labels: NDArray[np.int32], nodes: Singles) -> list[Cluster]:
    """Of clusters that tie, the one whose `standardised` nodes have heavier tails leads."""
    tails = np.square(np.square(nodes)).sum(axis=0)
    clusters = (np.flatnonzero(labels == label) for label in np.unique(labels))
    return sorted(clusters, key=lambda cluster: (-len(cluster), -tails[cluster].mean()))


def averaged(weights: Singles, correlations: Singles, clusters: list[Cluster]) -> Singles:
    """One node a cluster: the mean of its nodes, each turned to face the most central one."""
    means = []
    for cluster in clusters:
        within = correlations[np.ix_(cluster, cluster)]
        signs = np.copysign(np.float32(1), within[np.abs(within).sum(axis=1).argmax()])
        means.append(weights[:, cluster] @ signs / len(cluster))
    return np.column_stack(means)
