"""Gene set enrichment analysis (Subramanian et al. 2005, doi:10.1073/pnas.0506580102)."""

from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, require_unique
from sigatlas.core.genes.sets import MIN_SET_SIZE, GeneSets

PERMUTATIONS = 1000
_ALMOST = 1 - 1e-9  # Rounding error must not decide between equal scores.


def gsea(
    ranking: pd.Series, sets: GeneSets, *, permutations: int = PERMUTATIONS, seed: int = 0
) -> pd.DataFrame:
    """Test whether each set's genes gather at one end of a signed ranking.

    Each set is compared with random sets of its size, which treats genes as independent: sets
    of co-regulated genes pass more often than their p-values promise.

    Parameters
    ----------
    ranking
        A signed score by gene. Negating it changes only the signs of the result.
    sets
        The gene sets to test.
    permutations, seed
        How many random sets of each size are drawn, and the seed for drawing them.

    Returns
    -------
    A table indexed by `set`, with `collection`, `size` (ranked members), the weighted score `es`,
    its normalised form `nes`, `p`, and the false discovery rate `q`.

    Examples
    --------
    >>> ranking = pd.Series(np.arange(-20.0, 30), [f"g{n}" for n in range(50)])
    >>> sets = GeneSets.from_mapping({"lowest": ranking.index[:8]}, ranking.index)
    >>> gsea(ranking, sets)["es"].round(2).to_dict()
    {'lowest': -1.0}
    """
    require_unique(ranking.index, "ranked genes")
    if permutations < 1:
        raise InputError("GSEA needs at least one permutation.")
    ranking, sign = _oriented(ranking.dropna())
    weights = np.abs(ranking.to_numpy(dtype=np.float64))
    places = ranking.index.get_indexer(sets.genes)[sets.members.indices]
    members = [places[start:stop] for start, stop in pairwise(sets.members.indptr)]
    members = [found[found >= 0] for found in members]
    sizes = np.array([len(found) for found in members], dtype=np.int64)
    rows = np.flatnonzero((sizes >= MIN_SET_SIZE) & (sizes < len(ranking)))
    sizes = sizes[rows]

    rng = np.random.default_rng(seed)
    largest = sizes.max(initial=0)
    draws = np.array(
        [rng.choice(len(ranking), largest, replace=False) for _ in range(permutations)]
    )
    es, nes, p = np.empty((3, len(rows)))
    null = {}
    for size in np.unique(sizes):
        alike = np.flatnonzero(sizes == size)
        observed = _scores(np.array([members[row] for row in rows[alike]]), weights)
        chance = _scores(draws[:, :size], weights)
        same_side = (chance >= 0) == (observed >= 0)[:, None]
        as_extreme = same_side & (np.abs(chance) >= _ALMOST * np.abs(observed)[:, None])
        es[alike], p[alike] = observed, (as_extreme.sum(axis=1) + 1) / (same_side.sum(axis=1) + 1)
        nes[alike], null[size] = _normalised(observed, chance), _normalised(chance, chance)

    q = _false_discovery_rate(nes, np.concatenate([np.empty(0), *(null[size] for size in sizes)]))
    columns = {"collection": sets.collections[rows], "size": sizes}
    table = pd.DataFrame({**columns, "es": sign * es, "nes": sign * nes, "p": p, "q": q})
    table = table.set_axis(sets.names[rows].rename("set"))
    return table.sort_values("nes", key=abs, ascending=False, kind="stable")


def _oriented(ranking: pd.Series) -> tuple[pd.Series, int]:
    """Sorted with its most extreme gene on top, and the sign that this took.

    The random sets and the order of tied genes then do not depend on which group is the control.
    """
    ranking = ranking.sort_index()
    rounded = ranking.to_numpy(dtype=np.float32)  # Rounding error must not break ties.
    sign = -1 if len(rounded) and rounded[np.abs(rounded).argmax()] < 0 else 1
    return sign * ranking.iloc[np.argsort(-sign * rounded, kind="stable")], sign


def _scores(places: NDArray[np.intp], weights: Floats) -> Floats:
    """The running sum peaks just after a member and dips just before one, so only those count."""
    places = np.sort(places.astype(np.int32), axis=1)
    # Members that all weigh nothing count equally.
    steps = weights[places] + 1e-300
    walk = steps.cumsum(axis=1)
    total = walk[:, -1:].copy()
    size = places.shape[1]
    walk -= (places - np.arange(size, dtype=np.int32)) * (total / (len(weights) - size))
    peak = walk.max(axis=1)
    walk -= steps
    dip = walk.min(axis=1)
    scores: Floats = np.where(_ALMOST * peak > -dip, peak, dip) / total[:, 0]
    return scores


def _normalised(scores: Floats, chance: Floats) -> Floats:
    sides = (chance[chance >= 0], chance[chance < 0])
    up, down = (np.abs(side if len(side) else chance).mean() for side in sides)
    return np.where(scores >= 0, scores / float(up), scores / float(down))


def _false_discovery_rate(nes: Floats, null: Floats) -> Floats:
    """On each side, the share of random scores this extreme over the share of real ones."""

    def count_beyond(scores: Floats, among: Floats) -> NDArray[np.intp]:
        return len(among) - np.searchsorted(np.sort(np.abs(among)), _ALMOST * np.abs(scores))

    q = np.ones(len(nes))
    for side, null_side in ((nes >= 0, null >= 0), (nes < 0, null < 0)):
        by_chance = (count_beyond(nes[side], null[null_side]) + 1) / (null_side.sum() + 1)
        rates = by_chance * side.sum() / count_beyond(nes[side], nes[side])
        # A stronger set never gets a worse rate than a weaker one.
        weakest_first = np.argsort(np.abs(nes[side]))
        q[np.flatnonzero(side)[weakest_first]] = np.minimum.accumulate(rates[weakest_first])
    return np.minimum(q, 1)
