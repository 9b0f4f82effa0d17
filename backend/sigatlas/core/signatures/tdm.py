"""Training distribution matching (Thompson et al. 2016, doi:10.7717/peerj.1621)."""

import numpy as np

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError


def tdm(values: Floats, compendium: Floats) -> Floats:
    """Give unlogged values the log2 compendium's range, and tails as long as its own."""
    lowest, lower, upper, highest = np.quantile(np.exp2(compendium), [0, 0.25, 0.75, 1])
    minimum, first, third = np.nanquantile(values, [0, 0.25, 0.75])
    if first == third:
        raise InputError("TDM cannot be used, because most of the values are equal.")
    stretch = (third - first) / (upper - lower)
    low = max(minimum, first - stretch * (lower - lowest))
    high = third + stretch * (highest - upper)
    share = (values.clip(low, high) - low) / (high - low)
    matched: Floats = np.log2(lowest + share * (highest - lowest))
    return matched
