"""A test of a signature from its genes' changes alone, allowing for their correlation."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy
from scipy.special import ndtr, ndtri

from sigatlas.core.arrays import Floats, unit_rows
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.parts import Parts
from sigatlas.core.stats.adjustment import Adjustment, adjust

ASSUMED_CORRELATION = 0.05
NOISE_CORRELATION = 0.2


@dataclass(frozen=True)
class ChangeTest:
    """A signature must stand out from the other genes, and also from its own genes' noise.

    The first test is CAMERA's (Wu and Smyth 2012, doi:10.1093/nar/gks461), on the changes. The
    second is on the genes' z-scores, if they have p-values. The weaker of the two is reported.
    """

    changes: Floats
    """For each of the signatures' genes, on the scale of their activity."""
    z: Floats | None
    """The same genes' normal deviates, from their p-values."""
    correlations: pd.Series
    """By signature, the correlation to allow for between two of its genes."""
    adjustment: Adjustment = "bh"

    def run(self, parts: Parts) -> pd.DataFrame:
        """`difference`, `t`, `p` and `q` for each part, as one family. `t` is a normal deviate."""
        signatures = parts.signatures
        weights, genes = signatures.coefficients.data, signatures.coefficients.indices
        z = np.zeros_like(self.changes) if self.z is None else self.z
        columns = [weights * values[genes] for values in (self.changes, self._standardised(), z)]
        terms = np.column_stack([*columns, signatures.shares.data, np.abs(weights), weights**2])
        sums = np.vstack([terms[:0], *(counted @ terms[span] for counted, span in parts)])
        change, standardised, deviates, divisor, mass, squares = sums.T

        def over_its_error(totals: Floats, correlation: Floats) -> Floats:
            variance = (1 - correlation) * squares + correlation * mass**2
            return totals / np.sqrt(np.where(mass > 0, variance, np.inf))

        counts = [len(counted) for counted in parts.counted]
        correlation = self.correlations[signatures.names].to_numpy().repeat(counts)
        statistics = [over_its_error(standardised, correlation)]
        if self.z is not None:
            statistics.append(over_its_error(deviates, correlation.clip(NOISE_CORRELATION)))
        direction = np.sign(change)
        t = direction * (direction * np.array(statistics)).min(axis=0).clip(0)
        p = 2 * ndtr(-np.abs(t))
        difference = change / np.where(divisor > 0, divisor, 1)
        tests = {"difference": difference, "t": t, "p": p, "q": adjust(p, self.adjustment)}
        return pd.DataFrame(tests, parts.table.index)

    def _standardised(self) -> Floats:
        # The standard deviation would grow with the very signal that is being looked for.
        spread = scipy.stats.median_abs_deviation(self.changes, scale="normal")
        spread = spread or self.changes.std() or np.inf
        return np.asarray((self.changes - np.median(self.changes)) / spread)


def normal_deviates(table: pd.DataFrame) -> Floats:
    """Each gene's signed z-score from its `p` or, lacking that, its `q`. With neither it is 0."""
    p = table["p"].fillna(table["q"]).fillna(1).clip(1e-300, 1).to_numpy()
    return np.asarray(-ndtri(p / 2) * np.sign(table["difference"].to_numpy()))


def correlations_within(signatures: Signatures, compendium: pd.DataFrame | None) -> pd.Series:
    """The weighted mean correlation of each signature's genes, but never below the assumed one."""
    if compendium is None:
        return pd.Series(ASSUMED_CORRELATION, signatures.names)
    weights = signatures.coefficients
    profiles = unit_rows(compendium.loc[signatures.genes].to_numpy())
    squares = weights.power(2).sum(axis=1)
    pairs = abs(weights).sum(axis=1) ** 2 - squares
    products = ((weights @ profiles) ** 2).sum(axis=1) - squares
    means = products / np.where(pairs > 1e-12 * squares, pairs, np.inf)
    return pd.Series(means, signatures.names).clip(ASSUMED_CORRELATION, 1)
