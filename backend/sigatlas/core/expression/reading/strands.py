"""STAR counts each gene three times: on both strands, on the first and on the second."""

from collections.abc import Iterable

import numpy as np

from sigatlas.core.io.tables import Table

_BOTH, _FIRST, _SECOND = 1, 2, 3
_STRANDED_RATIO = 4


def is_star(table: Table) -> bool:
    return table.width == 4 and not table.has_header and "N_noFeature" in table.first_cells(0)


def strand_column(tables: Iterable[Table]) -> int:
    """One column for all samples, since counts of different strands cannot be compared."""
    shares = np.array([_share_of_first(table) for table in tables if is_star(table)])
    low, high = 1 / (1 + _STRANDED_RATIO), _STRANDED_RATIO / (1 + _STRANDED_RATIO)
    if len(shares) and np.median(shares) > high and shares.min() > 0.5:
        return _FIRST
    return _SECOND if len(shares) and np.median(shares) < low and shares.max() < 0.5 else _BOTH


def other_strands(table: Table, wanted: int) -> dict[int, str]:
    columns = (_BOTH, _FIRST, _SECOND) if is_star(table) else ()
    return {column: "Counts for another strandedness" for column in columns if column != wanted}


def _share_of_first(table: Table) -> float:
    genes = [row for row in zip(*table.spread_cells(), strict=True) if not row[0].startswith("N_")]
    first, second = (
        sum(float(row[column]) for row in genes if row[column].isdecimal())
        for column in (_FIRST, _SECOND)
    )
    return first / (first + second) if first + second else 0.5
