"""The hypergeometric tail behind every test of overlap."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from sigatlas.core.arrays import Floats

Counts = NDArray[np.int64]


def upper_tail(shared: Counts, universe: int, marked: Counts, drawn: Counts) -> Floats:
    """P(X >= shared) for hypergeometric X, summed term by term so that tiny tails stay exact.

    All pairs advance together, which is many times faster than `scipy.stats.hypergeom.sf`.
    """
    log_factorial = log_factorials(universe)

    def log_choose(n: Counts | int, k: Counts) -> Floats:
        result: Floats = log_factorial[n] - log_factorial[k] - log_factorial[n - k]
        return result

    tail = np.zeros(len(shared))
    log_draws = log_choose(universe, drawn)
    unfinished = np.arange(len(shared))
    step = 0
    while len(unfinished):
        hits, good, size = shared[unfinished] + step, marked[unfinished], drawn[unfinished]
        log_ways = log_choose(good, hits) + log_choose(universe - good, size - hits)
        term = np.exp(log_ways - log_draws[unfinished])
        tail[unfinished] += term
        still_rising = hits * universe <= good * size
        still_counts = still_rising | (term > 1e-17 * tail[unfinished])
        unfinished = unfinished[(hits < np.minimum(good, size)) & still_counts]
        step += 1
    return np.minimum(tail, 1.0)


@lru_cache(maxsize=16)
def log_factorials(largest: int) -> Floats:
    return gammaln(np.arange(largest + 1) + 1.0)
