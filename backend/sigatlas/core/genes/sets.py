"""Named gene sets as a sparse membership matrix."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from sigatlas.core.errors import require_unique

MIN_SET_SIZE = 5
MAX_SET_SIZE = 100


@dataclass(frozen=True)
class GeneSets:
    """Sets over one universe of genes."""

    names: pd.Index
    genes: pd.Index
    members: sparse.csr_array
    """Set by gene, and 1 where a gene belongs."""
    collections: pd.Index
    """For each set, the collection that it came from, such as regulons or GO processes."""

    @classmethod
    def from_mapping(
        cls,
        sets: Mapping[str, Iterable[str]],
        genes: pd.Index,
        *,
        collection: str = "",
        min_size: int = MIN_SET_SIZE,
        max_size: int = MAX_SET_SIZE,
    ) -> Self:
        """Restrict each set to `genes`, then keep those whose size is within the limits."""
        position = {gene: column for column, gene in enumerate(genes.tolist())}
        rows = ((name, set(map(position.get, own)) - {None}) for name, own in sets.items())
        kept = {name: row for name, row in rows if min_size <= len(row) <= max_size}
        columns = np.fromiter(chain.from_iterable(kept.values()), np.int64)
        starts = np.cumsum([0, *map(len, kept.values())])
        members = sparse.csr_array(
            (np.ones(len(columns)), columns, starts), shape=(len(kept), len(genes))
        )
        members.sort_indices()
        names = pd.Index(list(kept), dtype=str)
        return cls(names, genes, members, pd.Index([collection] * len(kept), dtype=str))

    @classmethod
    def join(cls, collections: Sequence[Self], genes: pd.Index) -> Self:
        """Put collections over the same genes into one, to be tested as one family."""
        none = sparse.csr_array(np.empty((0, len(genes))))
        blocks = [none, *(sets.members for sets in collections)]
        names = [name for sets in collections for name in sets.names]
        require_unique(names, "gene set names")
        sources = pd.Index([name for sets in collections for name in sets.collections], dtype=str)
        return cls(pd.Index(names, dtype=str), genes, sparse.vstack(blocks, format="csr"), sources)

    @property
    def sizes(self) -> pd.Series:
        return pd.Series(np.diff(self.members.indptr), index=self.names, dtype=np.int64)

    def having(self, is_kept: pd.Series) -> Self:
        rows = np.flatnonzero(is_kept)
        return type(self)(self.names[rows], self.genes, self.members[rows], self.collections[rows])

    def genes_of(self, name: str) -> pd.Index:
        row = self.names.get_indexer(pd.Index([name]))[0]
        if row < 0:
            raise KeyError(name)
        start, stop = self.members.indptr[row : row + 2]
        return self.genes[self.members.indices[start:stop]]

    def restricted_to(self, genes: pd.Index) -> Self:
        """The same sets over some of the genes, however small that makes them."""
        members = sparse.csr_array(self.members.T.tocsr()[self.genes.get_indexer(genes)].T)
        return type(self)(self.names, genes, members, self.collections)

    def shared_with(self, other: "GeneSets") -> pd.DataFrame:
        """Count the genes that each of these sets shares with each of the other's."""
        counts = (self.members @ other.members.T).toarray().astype(np.int64)
        return pd.DataFrame(counts, index=self.names, columns=other.names)
