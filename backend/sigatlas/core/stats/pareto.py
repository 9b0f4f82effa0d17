"""Pareto fronts over two objectives."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from sigatlas.core.arrays import Floats


def pareto_fronts(first: Floats, second: Floats) -> NDArray[np.int64]:
    """Number each point's front from 1, with larger values better on both objectives.

    Front 1 holds the points that no other matches on both objectives and beats on one.
    Front 2 holds those that would be first without front 1, and so on.
    """
    fronts = np.empty(len(first), dtype=np.int64)
    # Sweeping from the best `first`, a front beats a point exactly when its latest member does.
    latest: list[tuple[float, float]] = []
    for point in np.lexsort((-second, -first)):
        key = (-second[point], -first[point])
        front = bisect_left(latest, key)
        latest[front : front + 1] = [key]
        fronts[point] = front + 1
    return fronts
