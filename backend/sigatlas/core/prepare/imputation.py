"""Estimates for unmeasured genes, from the genes that behave most like them in the compendium."""

import numpy as np

from sigatlas.core.arrays import Floats

NEIGHBOURS = 5
_CANDIDATES = 30
_GENES_AT_ONCE = 128


def impute(scaled: Floats, compendium: Floats) -> Floats:
    """Fill the NaN in `scaled`. Both are gene by sample, with the same genes and on one scale.

    A gene departs from its compendium mean by as much as its five nearest measured genes do
    from theirs. If it was measured in other samples, it keeps the level that it has there.
    """
    is_gap = np.isnan(scaled)
    wanted, donors = np.flatnonzero(is_gap.any(axis=1)), np.flatnonzero(~is_gap.all(axis=1))
    if not len(wanted):
        return scaled
    means = compendium.mean(axis=1, keepdims=True)
    profiles, departures = (compendium - means).astype(np.float32), scaled - means
    donor_profiles = profiles[donors]
    half_norms = (donor_profiles**2).sum(axis=1) / 2
    count = min(_CANDIDATES if is_gap[donors].any() else NEIGHBOURS, len(donors))

    filled = scaled.copy()
    for start in range(0, len(wanted), _GENES_AT_ONCE):
        genes = wanted[start : start + _GENES_AT_ONCE]
        distances = half_norms - profiles[genes] @ donor_profiles.T
        distances[genes[:, None] == donors] = np.inf
        nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(distances, nearest, axis=1).argsort(axis=1)
        offered = departures[donors[np.take_along_axis(nearest, order, axis=1)]]
        offered[np.cumsum(~np.isnan(offered), axis=1) > NEIGHBOURS] = np.nan
        estimate = _mean_or_zero(offered)
        estimate += _mean_or_zero(departures[genes] - estimate)[:, None]
        filled[genes] = np.where(is_gap[genes], means[genes] + estimate, scaled[genes])
    return filled


def _mean_or_zero(values: Floats) -> Floats:
    mean: Floats = np.nansum(values, axis=1) / np.maximum((~np.isnan(values)).sum(axis=1), 1)
    return mean
