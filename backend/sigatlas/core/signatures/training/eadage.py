"""eADAGE: the consensus of many autoencoders (Tan et al. 2017, doi:10.1016/j.cels.2017.06.003)."""

import hashlib
import os
import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from sigatlas.core.arrays import Singles
from sigatlas.core.progress import Progress
from sigatlas.core.signatures.training.adage import fit_adage
from sigatlas.core.signatures.training.consensus import (
    averaged,
    clusters_by_size,
    distances,
    standardised,
)
from sigatlas.core.signatures.training.options import TrainingOptions

# Clustering needs memory for every pair of nodes, so a larger ensemble is combined in groups.
_MOST_NODES_AT_ONCE = 6000


def combine_members(members: Sequence[Singles]) -> Singles:
    """Cluster all the members' nodes into as many as one member has, and average each cluster.

    Nodes are compared by the correlation of their cubed weights, which stresses the heavy genes
    that signatures are made of, and are clustered by Ward's method.
    """
    nodes = max(member.shape[1] for member in members)
    if (groups := -(-len(members) // (_MOST_NODES_AT_ONCE // nodes))) > 1:
        return combine_members([combine_members(members[n::groups]) for n in range(groups)])
    weights = np.hstack(members)
    stressed = standardised(standardised(weights) ** 3)
    correlations = stressed.T @ stressed
    labels = fcluster(linkage(np.sqrt(distances(correlations)), "ward"), nodes, "maxclust")
    return averaged(weights, correlations, clusters_by_size(labels, stressed))


def fit_members(
    scaled: Singles, options: TrainingOptions, checkpoints: Path | None, progress: Progress
) -> list[Singles]:
    """Train the members on all cores. Those already in the `checkpoints` folder are reused."""
    shares, stopping = [0.0] * options.members, threading.Event()
    # The number of members is no part of the key, so an ensemble can grow.
    key = hashlib.sha256(scaled.tobytes() + repr(replace(options, members=2)).encode()).hexdigest()

    def fit(member: int) -> Singles:
        def report(share: float, stage: str) -> None:
            if stopping.is_set():
                raise CancelledError
            shares[member] = share
            progress(sum(shares) / len(shares), f"{shares.count(1)} of {len(shares)} members done")

        saved = checkpoints and checkpoints / f"member-{key[:16]}-{member}.npy"
        if saved and saved.is_file():
            weights: Singles = np.load(saved)
        else:
            weights = fit_adage(scaled, options, member, report)
            if saved:
                saved.parent.mkdir(parents=True, exist_ok=True)
                np.save(partial := saved.with_suffix(".partial.npy"), weights)
                partial.replace(saved)
        report(1, "")
        return weights

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            members = [pool.submit(fit, member) for member in range(options.members)]
            for member in as_completed(members):
                member.result()
        finally:
            stopping.set()
    return [member.result() for member in members]
