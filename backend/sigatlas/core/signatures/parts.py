"""Parts of signatures, which show what a change is owed to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sigatlas.core.signatures.extraction import Signatures


@dataclass(frozen=True)
class Parts:
    signatures: Signatures
    counted: list[NDArray[np.bool_]]
    """For each signature, part by member, and true for the members that count."""
    table: pd.DataFrame
    """A row a part, with what is known of it before any test."""

    def __iter__(self) -> Iterator[tuple[NDArray[np.bool_], slice]]:
        """Each signature's parts, with the place of its members in the sparse weights."""
        spans = (slice(*ends) for ends in pairwise(self.signatures.weights.indptr))
        return zip(self.counted, spans, strict=True)


def whole(signatures: Signatures) -> Parts:
    """Each signature as its only part."""
    counted = [np.ones((1, size), dtype=bool) for size in signatures.sizes]
    return Parts(signatures, counted, pd.DataFrame(index=signatures.names))


def member_columns(signatures: Signatures) -> list[NDArray[np.int32]]:
    """Each signature's gene positions, in the order of `Parts.counted`."""
    starts, columns = signatures.weights.indptr, signatures.weights.indices
    return [columns[start:stop] for start, stop in pairwise(starts)]
