"""A difference of two groups in units of their noise."""

import numpy as np

from sigatlas.core.arrays import Floats


def signal_to_noise(control: Floats, treatment: Floats) -> Floats:
    """The Broad's ranking, in which a standard deviation is at least a fifth of its mean."""

    def noise(side: Floats) -> Floats:
        mean = np.abs(side.mean(axis=1))
        floored: Floats = np.maximum(side.std(axis=1, ddof=1), 0.2 * np.where(mean > 0, mean, 1))
        return floored

    ratio: Floats = (treatment.mean(axis=1) - control.mean(axis=1)) / (
        noise(control) + noise(treatment)
    )
    return ratio
