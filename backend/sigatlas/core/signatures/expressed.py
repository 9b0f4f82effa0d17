"""Which genes say enough to count in a signature that has no compendium behind it."""

import numpy as np
from numpy.typing import NDArray

from sigatlas.core.arrays import Floats
from sigatlas.core.expression.normalising.counts import has_enough_reads
from sigatlas.core.expression.normalising.kinds import Kind

_USUAL_READS = 10_000_000


def is_expressed(values: Floats, kind: Kind, smallest_group: float) -> NDArray[np.bool_]:
    """Apply edgeR's filter, as silent genes would dilute a mean and weak ones add only noise.

    Other values are taken as libraries of ten million reads, so a gene needs one part in a million.

    >>> is_expressed(np.array([[0, 0.2], [40, 0], [1e6, 1e6]]), "linear", 1).tolist()
    [False, True, True]
    """
    if kind == "counts":
        return has_enough_reads(values, smallest_group)
    linear = values.clip(0) if kind == "linear" else np.exp2(values)
    if kind != "linear":
        # Values that tie for a sample's lowest were zeros before a pseudo-count was added.
        lowest = linear.min(axis=0)
        linear -= np.where((linear == lowest).sum(axis=0) > 1, lowest, 0)
    return has_enough_reads(linear / linear.sum(axis=0) * _USUAL_READS, smallest_group)
