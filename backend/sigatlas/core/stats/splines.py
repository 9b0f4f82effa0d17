"""Smooth curves as the columns of a linear model."""

import numpy as np

from sigatlas.core.arrays import Floats


def spline_basis(x: Floats, terms: int) -> Floats:
    """Natural cubic splines with knots at quantiles, which span what R's `ns(x, terms)` does.

    Parameters
    ----------
    x
        One number an observation, with more distinct values than there are terms.
    terms
        How many curves. One is a straight line.

    Returns
    -------
    An observation-by-term matrix, in which every curve is 0 at the lowest `x`.

    Examples
    --------
    >>> spline_basis(np.array([2.0, 3, 6]), 1).ravel().tolist()
    [0.0, 0.25, 1.0]
    """
    x = (x - x.min()) / np.ptp(x)
    knots = np.quantile(x, np.linspace(0, 1, terms + 1))
    if len(np.unique(knots)) <= terms:
        knots = np.quantile(np.unique(x), np.linspace(0, 1, terms + 1))
    cubics = (x[:, None] - knots[:-1]).clip(0) ** 3 / (1 - knots[:-1])
    return np.column_stack([x, cubics[:, :-1] - cubics[:, -1:]])
