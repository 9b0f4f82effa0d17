"""What the three methods found, cut down to what someone reads first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from sigatlas.core.overview.directions import Directions
from sigatlas.core.search.specificity import Specificity
from sigatlas.core.signatures.comparison import Comparison

MATCHES_SHOWN = 3
CATEGORIES_NAMED = 3
LEAST_SHARE_OF_THE_BEST = 0.1


@dataclass(frozen=True, repr=False)
class Findings:
    """A part is None until it is there. `gaps` says why one never will be."""

    comparison: Comparison
    labels: pd.Series
    """The signatures' readable names."""
    directions: Directions
    specificity: Specificity | None = None
    matches: pd.DataFrame | None = None
    """A search's rows, with each contrast's `title`, `study` and `is_own_study`."""
    concepts: pd.DataFrame | None = None
    terms: pd.DataFrame | None = None
    """MONA's whole table."""
    processes: pd.DataFrame | None = None
    gaps: Mapping[str, str] = field(default_factory=dict)
    """By `search` or `processes`."""

    @cached_property
    def signatures(self) -> pd.DataFrame:
        """All, with their `label` and, given a library, their `breadth`."""
        table = self.comparison.differential.assign(label=self.labels)
        return table.join(self.specificity.table) if self.specificity else table

    @property
    def is_tested(self) -> bool:
        """Whether there are p-values, and not only differences."""
        return bool(self.comparison.differential["q"].notna().any())

    @property
    def short_list(self) -> pd.DataFrame:
        return self.signatures[self.signatures["non_redundant"]]

    def closest(self, direction: str) -> pd.DataFrame:
        """The most unusual matches that are `similar` or `opposite`."""
        assert self.matches is not None
        is_wanted = (self.matches["score"] > 0) == (direction == "similar")
        return self.matches[self.matches["is_match"] & is_wanted].head(MATCHES_SHOWN)

    def leading(self, direction: str) -> pd.DataFrame:
        assert self.concepts is not None
        leaders = self.concepts[are_leading(self.concepts)]
        return leaders[leaders["direction"] == direction]


def are_leading(concepts: pd.DataFrame) -> pd.Series:
    """In each direction, the best called concept of each of the best few categories."""
    is_strong = concepts["score"] >= LEAST_SHARE_OF_THE_BEST * concepts["score"].head(1).sum()
    called = concepts[concepts["is_called"] & is_strong & (concepts["direction"] != "mixed")]
    best = called.drop_duplicates(["direction", "category"])
    leaders = best.groupby("direction").head(CATEGORIES_NAMED)
    return pd.Series(concepts.index.isin(leaders.index), concepts.index)
