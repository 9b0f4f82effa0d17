"""How active a signature, or a part of it, is in each sample."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sigatlas.core.arrays import Floats, finite_values
from sigatlas.core.errors import InputError, listing
from sigatlas.core.signatures.extraction import Signatures

MOST_DRIVERS = 3


def activity(signatures: Signatures, scaled: pd.DataFrame) -> pd.DataFrame:
    """Average |weight| times scaled expression over each signature's genes.

    `scaled` is gene by sample, from `GeneRanges.scale`. The result is signature by sample.
    """
    totals = abs(signatures.weights) @ _aligned(signatures, scaled)
    means = totals / signatures.sizes.to_numpy()[:, None]
    return pd.DataFrame(means, index=signatures.names, columns=scaled.columns)


def measured_share(signatures: Signatures, expression: pd.DataFrame) -> pd.Series:
    """The share of each signature's genes that have a value, in the sample with the fewest."""
    known = expression.reindex(signatures.genes).notna().to_numpy()
    return (signatures.sets.members @ known).min(axis=1) / signatures.sizes  # type: ignore[no-any-return]


def driving_genes(signatures: Signatures, changes: Floats) -> pd.Series:
    """For each signature, the genes that add most to its largest change, separated by spaces.

    `changes` is gene by change, in scaled expression. A signature named after one pathway can
    move because of a few genes from another, and this shows when it does.
    """
    weights, genes = abs(signatures.weights), signatures.genes.to_numpy()
    drivers = []
    for start, stop in pairwise(weights.indptr):
        members = weights.indices[start:stop]
        pushes = weights.data[start:stop, None] * changes[members]
        push = pushes[:, np.abs(pushes.sum(axis=0)).argmax()]
        along = push * np.sign(push.sum())
        best = np.argsort(-along, kind="stable")[:MOST_DRIVERS]
        drivers.append(" ".join(genes[members[best[along[best] > 0]]]))
    return pd.Series(drivers, index=signatures.names, dtype=str)


def partial_activities(
    signatures: Signatures, scaled: pd.DataFrame, parts: list[NDArray[np.bool_]]
) -> Iterator[Floats]:
    """Yield, for each signature, a part-by-sample matrix of the activity of some of its genes.

    `parts[i]` is part by member of signature i, and true for the members that count.
    A part with no genes has activity 0.
    """
    values = _aligned(signatures, scaled)
    weights = signatures.weights
    for row, counted in enumerate(parts):
        span = slice(weights.indptr[row], weights.indptr[row + 1])
        contributions = np.abs(weights.data[span])[:, None] * values[weights.indices[span]]
        yield counted @ contributions / np.maximum(counted.sum(axis=1, keepdims=True), 1)


def member_columns(signatures: Signatures) -> list[NDArray[np.int32]]:
    """Each signature's gene positions, in the order that `partial_activities` expects."""
    starts, columns = signatures.weights.indptr, signatures.weights.indices
    return [columns[start:stop] for start, stop in pairwise(starts)]


def _aligned(signatures: Signatures, scaled: pd.DataFrame) -> Floats:
    if not scaled.index.equals(signatures.genes):
        missing = signatures.genes.difference(scaled.index, sort=False)
        if len(missing):
            raise InputError(f"The model's genes {listing(missing)} have no expression values.")
        scaled = scaled.reindex(signatures.genes)
    return finite_values(scaled, "expression table")
