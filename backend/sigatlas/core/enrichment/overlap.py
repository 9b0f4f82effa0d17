"""Over-representation of gene sets in gene lists."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray
from scipy.special import gammaln

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError
from sigatlas.core.genes.sets import GeneSets

Counts = NDArray[np.int64]


def enrich_each(queries: GeneSets, sets: GeneSets) -> pd.DataFrame:
    """Test every query against every set by the upper hypergeometric tail.

    Each query's p-values are adjusted by Benjamini-Hochberg over all the sets, including those
    that it does not touch. Only pairs that share a gene get a row: `query`, `set`,
    `collection`, `shared`, `set_size`, `fold` (shared genes over the number expected), `p` and
    `q`, best first.
    """
    universe = len(sets.genes)
    shared, p = overlap_tests(queries, sets)
    rows, columns = np.nonzero(shared)
    overlap = shared[rows, columns]
    query_size = queries.sizes.to_numpy()[rows]
    set_size = sets.sizes.to_numpy()[columns]
    q = scipy.stats.false_discovery_control(p, axis=1) if p.size else p
    table = pd.DataFrame(
        {
            "query": queries.names[rows],
            "set": sets.names[columns],
            "collection": sets.collections[columns],
            "shared": overlap,
            "set_size": set_size,
            "fold": overlap * universe / (query_size * set_size),
            "p": p[rows, columns],
            "q": q[rows, columns],
        }
    )
    return table.sort_values("p", kind="stable", ignore_index=True)


def enrich(genes: Iterable[str], sets: GeneSets) -> pd.DataFrame:
    """Test one gene list against the sets, as `enrich_each` does; indexed by set.

    Genes outside the sets' universe are not counted.
    """
    query = GeneSets.from_mapping({"": genes}, sets.genes, min_size=1, max_size=len(sets.genes))
    if query.names.empty:
        raise InputError("None of these genes is in the model.")
    return enrich_each(query, sets).drop(columns="query").set_index("set")


def overlap_tests(queries: GeneSets, sets: GeneSets) -> tuple[Counts, Floats]:
    """Query by set: the number of shared genes, and its hypergeometric p-value."""
    if not queries.genes.equals(sets.genes):
        raise InputError("The gene sets must be built over the same genes as the model.")
    shared = queries.shared_with(sets).to_numpy()
    rows, columns = np.nonzero(shared)
    sizes = sets.sizes.to_numpy()[columns], queries.sizes.to_numpy()[rows]
    p = np.ones(shared.shape)
    p[rows, columns] = upper_tail(shared[rows, columns], len(sets.genes), *sizes)
    return shared, p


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
