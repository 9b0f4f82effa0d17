"""Tests of each row of a table for the difference that a design asks about."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import fdtrc, stdtr

from sigatlas.core.arrays import Floats, finite_values
from sigatlas.core.errors import InputError
from sigatlas.core.stats.adjustment import Adjustment, adjust
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.linear_model import LinearModel
from sigatlas.core.stats.moderation import moderate

TestName = Literal["moderated", "welch"]


@dataclass(frozen=True)
class DifferenceTest:
    """One comparison and one way to test it, for signatures, genes and pathways alike."""

    design: Design
    test: TestName = "moderated"
    adjustment: Adjustment = "bh"
    cautious: bool = False
    """Makes the moderated test rely less on its prior."""

    def __post_init__(self) -> None:
        if self.test not in ("moderated", "welch"):
            raise InputError(f"The test must be moderated or welch, not {self.test}.")
        if self.test == "welch" and not self.design.is_plain:
            raise InputError("Welch's test compares two plain groups. Use the moderated test.")
        if self.test == "welch" and min(self._sizes) < 2:
            raise InputError(
                "Welch's test needs at least two samples in each group. "
                "Add samples or use the moderated test."
            )

    @cached_property
    def model(self) -> LinearModel:
        return LinearModel.of(self.design)

    def run(self, table: pd.DataFrame) -> pd.DataFrame:
        values = finite_values(self.design.columns_of(table), "table")
        return self.run_on_blocks([values], table.index)

    def run_on_blocks(
        self, blocks: Iterable[Floats], index: pd.Index, *, background: Iterable[Floats] = ()
    ) -> pd.DataFrame:
        """Test the rows of all blocks as one family, holding one block at a time.

        A block's columns follow `design.samples`. Rows in `background` help to estimate how
        variances are spread, and are not tested.
        """
        summaries = [self._summarise(block) for block in chain(blocks, background)]
        difference, *squares = np.hstack([np.empty((3, 0)), *summaries])
        test = self._welch if self.test == "welch" else self._moderated
        columns = {"difference": difference, **test(difference, *squares)}
        tests = pd.DataFrame({name: c[: len(index)] for name, c in columns.items()}, index=index)
        return tests.assign(q=adjust(tests["p"].to_numpy(), self.adjustment))

    @property
    def _sizes(self) -> tuple[int, int]:
        return len(self.design.control), len(self.design.treatment)

    def _summarise(self, block: Floats) -> Floats:
        if self.test == "welch":
            sides = np.hsplit(block, [len(self.design.control)])
            squares = tuple((side - side[:, :1]).var(axis=1) * side.shape[1] for side in sides)
        else:
            squares = self.model.squares(block)
        return np.stack([self.model.largest_change(block), *squares])

    def _moderated(self, difference: Floats, explained: Floats, left: Floats) -> dict[str, Floats]:
        terms, df = self.model.tested_df, self.model.residual_df
        f, total_df = np.full_like(explained, np.nan), np.nan
        if df:
            variances, total_df = moderate(left / df, df, cautious=self.cautious)
            np.divide(explained / terms, variances, out=f, where=variances > 0)
        if terms > 1:
            # scipy's F distribution does not take infinite degrees of freedom.
            return {"t": f * np.nan, "F": f, "p": fdtrc(terms, min(total_df, 1e10), f)}
        t = np.sign(difference) * np.sqrt(f)
        return {"t": t, "p": 2 * stdtr(min(total_df, df * len(t)), -np.abs(t))}

    def _welch(self, difference: Floats, control: Floats, treatment: Floats) -> dict[str, Floats]:
        sizes = np.array(self._sizes)[:, None]
        parts = np.stack([control, treatment]) / (sizes * (sizes - 1))
        variance = np.where(parts.any(axis=0), parts.sum(axis=0), np.nan)
        df = variance**2 / (parts**2 / (sizes - 1)).sum(axis=0)
        t = difference / np.sqrt(variance)
        return {"t": t, "p": 2 * stdtr(df, -np.abs(t))}


def differential(
    table: pd.DataFrame,
    design: Design,
    *,
    test: TestName = "moderated",
    adjustment: Adjustment = "bh",
) -> pd.DataFrame:
    """Test every row for a difference between treatment and control columns.

    The moderated t (Smyth 2004, doi:10.2202/1544-6115.1027) borrows variance information
    across rows, which matters with two or three replicates. The result has `difference`
    (treatment minus control), `t`, `p` and the adjusted `q`. With one sample a side, or under
    Welch's test for a row that varies in neither group, the last three are NaN. A design that
    tests several terms at once, as a time course does, gives `F` and the largest difference.

    >>> table = pd.DataFrame({"a": [1.0], "b": [1.2], "c": [3.0], "d": [3.4]})
    >>> differential(table, Design(control=["a", "b"], treatment=["c", "d"])).round(3)
       difference      t      p      q
    0         2.1  9.391  0.011  0.011
    """
    return DifferenceTest(design, test, adjustment).run(table)
