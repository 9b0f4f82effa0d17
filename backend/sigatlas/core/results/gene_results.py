"""What changed, gene by gene: the result that every later step starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from sigatlas.core.stats.adjustment import SIGNIFICANCE

Source = Literal["design", "file"]

_LARGEST_FILTERED_P = 0.1


@dataclass(frozen=True, repr=False)
class GeneResults:
    """One comparison's result for each gene, from a design or from another tool's table.

    Examples
    --------
    >>> table = pd.DataFrame({"difference": [2.0, -0.1], "p": [1e-5, 0.8], "q": [2e-5, 0.8]})
    >>> GeneResults(table.set_axis(["fepA", "rpoB"]), "file").changed.index.tolist()
    ['fepA']
    """

    table: pd.DataFrame
    """By gene, most significant first: the log2 `difference`, `p`, `q`, a signed `score` to rank
    by, the mean log2 expression as `level`, and the reason that it is `untested`, or ""."""
    source: Source = "design"
    expression: pd.DataFrame | None = None
    """The normalised log2 values, gene by compared sample. Counts are per million."""
    notes: Sequence[str] = ()
    """What the test assumes, and what was found in the values and removed."""
    method: Sequence[str] = ()
    """What was done, in sentences."""

    @property
    def measured(self) -> pd.Index:
        """The background: the genes whose change is known."""
        return self.table.index[self.table["difference"].notna()]

    @property
    def is_tested(self) -> bool:
        """Whether there are p-values, and not only differences."""
        return bool(self.table["q"].notna().any())

    @property
    def is_whole(self) -> bool:
        """False for a file that was cut down to its significant genes, and so has no background."""
        if self.source == "design" or not self.is_tested:
            return True
        return bool((self.table["q"] > _LARGEST_FILTERED_P).any())

    @property
    def changed(self) -> pd.DataFrame:
        """The rows with q ≤ 0.05."""
        return self.table[self.table["q"] <= SIGNIFICANCE]
