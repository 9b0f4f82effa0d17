"""Tests of each row of a table for a difference between two groups of samples."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import stdtr

from sigatlas.core.arrays import Floats, finite_values
from sigatlas.core.errors import InputError
from sigatlas.core.stats.adjustment import Adjustment, adjust
from sigatlas.core.stats.groups import Groups
from sigatlas.core.stats.moderation import moderate

TestName = Literal["moderated", "welch"]


@dataclass(frozen=True)
class DifferenceTest:
    """One comparison and one way to test it, for signatures, genes and pathways alike."""

    groups: Groups
    test: TestName = "moderated"
    adjustment: Adjustment = "bh"
    cautious: bool = False
    """Makes the moderated test rely less on its prior."""

    def __post_init__(self) -> None:
        if self.test not in ("moderated", "welch"):
            raise InputError(f"The test must be moderated or welch, not {self.test}.")
        if self.test == "welch" and min(self._sizes) < 2:
            raise InputError(
                "Welch's test needs at least two samples in each group. "
                "Add samples or use the moderated test."
            )

    def run(self, table: pd.DataFrame) -> pd.DataFrame:
        values = finite_values(self.groups.columns_of(table), "table")
        return self.run_on_blocks([values], table.index)

    def run_on_blocks(
        self, blocks: Iterable[Floats], index: pd.Index, *, background: Iterable[Floats] = ()
    ) -> pd.DataFrame:
        """Test the rows of all blocks as one family, holding one block at a time.

        A block's columns follow `groups.samples`. Rows in `background` help to estimate how
        variances are spread, and are not tested.
        """
        summaries = [self._summarise(block) for block in chain(blocks, background)]
        difference, control_squares, treatment_squares = np.hstack([np.empty((3, 0)), *summaries])
        standard_error = self._welch_error if self.test == "welch" else self._moderated_error
        error, df = standard_error(control_squares, treatment_squares)
        t = np.divide(difference, error, out=np.full_like(error, np.nan), where=error > 0)
        difference, t, df = (column[: len(index)] for column in (difference, t, df))
        p = 2 * stdtr(df, -np.abs(t))
        columns = {"difference": difference, "t": t, "p": p, "q": adjust(p, self.adjustment)}
        return pd.DataFrame(columns, index=index)

    @property
    def _sizes(self) -> tuple[int, int]:
        return len(self.groups.control), len(self.groups.treatment)

    def _summarise(self, block: Floats) -> Floats:
        control, treatment = np.hsplit(block, [len(self.groups.control)])
        difference = treatment.mean(axis=1) - control.mean(axis=1)
        return np.stack([difference, _sum_of_squares(control), _sum_of_squares(treatment)])

    def _moderated_error(self, control: Floats, treatment: Floats) -> tuple[Floats, Floats]:
        df = sum(self._sizes) - 2
        if df == 0:
            return np.full_like(control, np.nan), np.full_like(control, np.nan)
        variances, total_df = moderate((control + treatment) / df, df, cautious=self.cautious)
        error = np.sqrt(variances * sum(1 / size for size in self._sizes))
        return error, np.full_like(error, total_df)

    def _welch_error(self, control: Floats, treatment: Floats) -> tuple[Floats, Floats]:
        sizes = np.array(self._sizes)[:, None]
        parts = np.stack([control, treatment]) / (sizes * (sizes - 1))
        variance = parts.sum(axis=0)
        with np.errstate(invalid="ignore"):
            df = variance**2 / (parts**2 / (sizes - 1)).sum(axis=0)
        return np.sqrt(variance), df


def _sum_of_squares(values: Floats) -> Floats:
    # Shifting by the first sample makes a constant row exactly zero, not rounding noise.
    squares: Floats = (values - values[:, :1]).var(axis=1) * values.shape[1]
    return squares


def differential(
    table: pd.DataFrame,
    *,
    control: list[str],
    treatment: list[str],
    test: TestName = "moderated",
    adjustment: Adjustment = "bh",
) -> pd.DataFrame:
    """Test every row for a difference between treatment and control columns.

    The moderated t (Smyth 2004, doi:10.2202/1544-6115.1027) borrows variance information
    across rows, which matters with two or three replicates. The result has `difference`
    (treatment minus control), `t`, `p` and the adjusted `q`. With one sample a side, or under
    Welch's test for a row that varies in neither group, the last three are NaN.

    >>> table = pd.DataFrame({"a": [1.0], "b": [1.2], "c": [3.0], "d": [3.4]})
    >>> differential(table, control=["a", "b"], treatment=["c", "d"]).round(3)
       difference      t      p      q
    0         2.1  9.391  0.011  0.011
    """
    return DifferenceTest(Groups(control, treatment), test, adjustment).run(table)
