"""Signatures: the high-weight genes on each side of a model's nodes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from sigatlas.core.arrays import finite_values
from sigatlas.core.errors import InputError, listing, require_unique
from sigatlas.core.genes.sets import GeneSets

HIGH_WEIGHT_DEVIATIONS = 2.5


@dataclass(frozen=True)
class Signatures:
    """`weights` is signature by gene and holds the signed weights of members only."""

    names: pd.Index
    genes: pd.Index
    weights: sparse.csr_array

    @classmethod
    def from_weights(cls, weights: pd.DataFrame) -> Self:
        """Split each node of a gene-by-node matrix into its positive and negative signature.

        A gene belongs when its weight is at least 2.5 sample standard deviations from the
        node's mean. Empty signatures are left out.

        >>> weights = pd.DataFrame({"Node1": [0.0] * 19 + [1.0]})
        >>> list(Signatures.from_weights(weights).names)
        ['Node1pos']
        """
        require_unique(weights.index, "model genes")
        require_unique(weights.columns, "model nodes")
        if len(weights) < 2:
            raise InputError("A model needs weights for at least two genes.")
        by_node = finite_values(weights, "weight table").T
        deviation = by_node - by_node.mean(axis=1, keepdims=True)
        margin = HIGH_WEIGHT_DEVIATIONS * by_node.std(axis=1, ddof=1, keepdims=True)
        sides = np.stack([deviation >= margin, deviation <= -margin], axis=1)
        belongs = (sides & (margin > 0)[:, None]).reshape(-1, len(weights))

        names = pd.Index([f"{node}{side}" for node in weights.columns for side in ("pos", "neg")])
        rows, columns = np.nonzero(belongs)
        matrix = sparse.csr_array((by_node[rows // 2, columns], (rows, columns)), belongs.shape)
        filled = np.flatnonzero(belongs.any(axis=1))
        return cls(names[filled].rename("signature"), weights.index, matrix[filled])

    @cached_property
    def sets(self) -> GeneSets:
        members = self.weights.copy()
        members.data[:] = 1
        return GeneSets(self.names, self.genes, members, pd.Index(["signatures"] * len(self.names)))

    @property
    def sizes(self) -> pd.Series:
        return self.sets.sizes

    def subset(self, names: Iterable[str]) -> Self:
        wanted = pd.Index([n if n in self.names else canonical_name(n) for n in names], dtype=str)
        rows = self.names.get_indexer(wanted)
        if (rows < 0).any():
            raise InputError(f"The model has no signature named {listing(wanted[rows < 0])}.")
        return type(self)(self.names[rows], self.genes, self.weights[rows])

    def members(self) -> pd.DataFrame:
        """One row a member: `signature`, `gene` and `weight`, heaviest first in each signature."""
        cells = self.weights.tocoo()
        order = np.lexsort((-np.abs(cells.data), cells.row))
        return pd.DataFrame(
            {
                "signature": self.names[cells.row[order]],
                "gene": self.genes[cells.col[order]],
                "weight": cells.data[order],
            }
        )


def node_names(count: int) -> list[str]:
    return [f"Node{number}" for number in range(1, count + 1)]


def canonical_name(name: str) -> str:
    """Spell the original server's `Sig035pos` as `Node35pos`; leave other names alone."""
    match = re.fullmatch(r"(?:sig|node)0*(\d+)(pos|neg)", name.strip(), flags=re.IGNORECASE)
    return f"Node{match[1]}{match[2].lower()}" if match else name
