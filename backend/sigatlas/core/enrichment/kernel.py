"""GSEA's running sum, compiled. Genes are known by their places in the ranking."""

import numpy as np
from numpy.typing import NDArray

from sigatlas.core.arrays import Floats
from sigatlas.core.compiling import compiled

Places = NDArray[np.int64]


@compiled
def set_scores(places: Places, starts: Places, weights: Floats) -> Floats:
    """For each set. Its places run from its start to the next, in rising order."""
    scores = np.empty(len(starts) - 1)
    for row in range(len(scores)):
        members = places[starts[row] : starts[row + 1]]
        steps = weights[members]
        scores[row] = _score(members, steps, steps.sum(), len(weights))
    return scores


@compiled
def random_scores(draws: Places, sizes: Places, weights: Floats) -> Floats:
    """Size by draw, for the draw's first genes. `sizes` rise, so each set extends the last."""
    scores = np.empty((len(sizes), len(draws)))
    members, steps = np.empty(draws.shape[1], np.int64), np.empty(draws.shape[1])
    for draw in range(len(draws)):
        count, total = 0, 0.0
        for row in range(len(sizes)):
            while count < sizes[row]:
                place, slot = draws[draw, count], count
                while slot and members[slot - 1] > place:
                    members[slot], steps[slot] = members[slot - 1], steps[slot - 1]
                    slot -= 1
                members[slot], steps[slot] = place, weights[place]
                count, total = count + 1, total + weights[place]
            scores[row, draw] = _score(members[:count], steps, total, len(weights))
    return scores


@compiled
def independent_scores(sizes: Places, weights: Floats, random: np.random.Generator) -> Floats:
    """For a random set of each size. Sums of random gaps give its places already in order."""
    scores, genes = np.empty(len(sizes)), len(weights)
    gaps, steps = np.empty(genes + 1), np.empty(genes)
    members = np.empty(genes, np.int64)
    for row, size in enumerate(sizes):
        length = total = 0.0
        for hit in range(size + 1):
            length += random.standard_exponential()
            gaps[hit] = length
        for hit in range(size):
            members[hit] = hit + min(int(gaps[hit] / length * (genes - size + 1)), genes - size)
            steps[hit] = weights[members[hit]]
            total += steps[hit]
        scores[row] = _score(members[:size], steps, total, genes)
    return scores


@compiled
def _score(members: Places, steps: Floats, total: float, genes: int) -> float:
    """The running sum peaks just after a member and dips just before one, so only those count."""
    miss = total / (genes - len(members))
    walk = peak = dip = 0.0
    for hit in range(len(members)):
        before = walk - (members[hit] - hit) * miss
        walk += steps[hit]
        dip, peak = min(dip, before), max(peak, before + steps[hit])
    # Rounding error must not decide between a peak and a dip of one height.
    return (peak if (1 - 1e-9) * peak > -dip else dip) / total
