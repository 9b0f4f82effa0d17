"""The genes behind the ids of levels and terms, with a receipt for each id."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.translation import translate

LEAST_KNOWN_SHARE = 0.2


@dataclass(frozen=True)
class Naming:
    index: GeneIndex
    is_organism: bool = True
    """If not, the index has only the genes of the terms, and any other id is a gene of its own."""

    @classmethod
    def of_ids(cls, ids: Iterable[str]) -> Self:
        return cls(GeneIndex(pd.DataFrame(index=pd.Index(sorted(set(ids)), dtype=str))), False)

    def rows(self, names: Iterable[str]) -> pd.DataFrame:
        """For each name its `input`, `fate`, `gene` ("" if it is not used) and `detail`."""
        rows = translate(list(names), self.index, self.index.tags).rows
        rows.loc[rows["fate"] == "merged", "detail"] = "The gene responds if any of its rows does"
        if not self.is_organism:
            is_own = rows["fate"] == "unknown"
            rows.loc[is_own, "gene"] = rows["input"][is_own]
            rows.loc[is_own, "detail"] = "In no term, so it only counts toward the error rates"
        return rows

    def require_known(self, rows: pd.DataFrame) -> None:
        named = rows[rows["fate"] != "removed"]
        if named.empty:
            raise InputError("it is empty.")
        unknown = named["input"][named["fate"] == "unknown"]
        known, example = len(named) - len(unknown), self.index.tags[0]
        if self.is_organism and known < LEAST_KNOWN_SHARE * len(named):
            raise InputError(
                f"only {known:,} of its {len(named):,} ids are known for {self.index.organism}. "
                f"Unknown ids include {listing(unknown[:3])}. Check the organism, and use symbols "
                f"or ids like {example}."
            )
        if not known:
            raise InputError(
                f"its ids match no term. It has ids like {listing(unknown[:3])}, and the terms "
                f"like {example}. Use the same kind of id in both, or choose the organism."
            )
