"""Which of a file's names respond: from a result table, a table of yes and no, or a list."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.expression.reading.result_columns import result_columns
from sigatlas.core.io.files import InputFile, unpack_one
from sigatlas.core.io.numbers import MISSING
from sigatlas.core.io.tables import Table, read_main_table
from sigatlas.core.results.from_table import read_gene_table
from sigatlas.core.stats.adjustment import adjust

Change = Literal["both", "up", "down"]

_FLAGS = {
    **dict.fromkeys(["true", "t", "yes", "y", "up", "wahr"], 1.0),
    "down": -1.0,
    **dict.fromkeys(["false", "f", "no", "n", "ns", "unchanged", "falsch"], 0.0),
    **dict.fromkeys(map(str.casefold, ["", *MISSING]), np.nan),
}
_LARGEST_FILTERED_P = 0.1


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    max_p: float = 0.05
    adjusted: bool = True
    """Whether `max_p` is for adjusted p-values. A table without any gets Benjamini-Hochberg's."""
    min_change: float = 0.0
    """In log2, either way."""
    direction: Change = "both"

    def __post_init__(self) -> None:
        if not (0 < self.max_p <= 1 and self.min_change >= 0):
            raise InputError("The p threshold must be in (0, 1], and the least change 0 or more.")
        if self.direction not in get_args(Change):
            raise InputError(f"The direction is both, up or down, not {self.direction}.")


class Responders(NamedTuple):
    calls: pd.Series
    """By name as given: 1 if it responds, 0 if not, and NaN if it was not measured."""
    rule: str
    is_whole: bool
    """Whether it also has the names that did not change."""


def read_responders(file: InputFile, thresholds: Thresholds) -> Responders:
    file = unpack_one(file)
    if not file.is_workbook and not file.text().strip():
        raise InputError("it is empty.")
    if (flags := _flags(file)) is None:
        return by_thresholds(read_gene_table(file), thresholds)
    if thresholds.direction == "both" or not (flags < 0).any():
        return Responders(flags.abs(), "As marked", bool((flags == 0).any()))
    calls = flags == (1 if thresholds.direction == "up" else -1)
    rule = f"Marked {thresholds.direction}"
    return Responders(calls.astype(float).where(flags.notna()), rule, bool((flags == 0).any()))


def by_thresholds(table: pd.DataFrame, thresholds: Thresholds) -> Responders:
    """`table` has a `difference`, a `p` and a `q` by name, any of which may be all NaN."""
    change, p, q = table["difference"], table["p"], table["q"]
    if change.isna().all() and p.isna().all() and q.isna().all():
        return Responders(pd.Series(1.0, table.index), "As listed", False)
    if not (pd.concat([p, q]).dropna().between(0, 1)).all():
        raise InputError("its p-values are not all between 0 and 1. Are they logarithms?")
    has_tests = p.notna().any() or q.notna().any()
    tests: dict[str, pd.Series] = {}
    if has_tests:
        is_adjusted = thresholds.adjusted or p.isna().all()
        if is_adjusted and q.isna().all():
            q = pd.Series(adjust(p.to_numpy()), p.index)
        value = q if is_adjusted else p
        name = f"{'adjusted ' if is_adjusted else ''}p ≤ {thresholds.max_p:g}"
        tests[name] = (value <= thresholds.max_p).where(value.notna())
    elif not thresholds.min_change:
        raise InputError("it has changes and no p-values. Set the least change that counts.")
    if thresholds.min_change or thresholds.direction != "both":
        if change.isna().all():
            raise InputError("it has no column of changes for the least change or the direction.")
        size = {"both": change.abs(), "up": change, "down": -change}[thresholds.direction]
        name = "changed" if thresholds.direction == "both" else thresholds.direction
        name += f" by at least {thresholds.min_change:g} (log2)" if thresholds.min_change else ""
        tests[name] = ((size >= thresholds.min_change) & (size > 0)).where(size.notna())
    calls = np.prod([own.to_numpy(float) for own in tests.values()], axis=0)
    is_whole = not has_tests or bool((pd.concat([p, q]) > _LARGEST_FILTERED_P).any())
    rule = " and ".join(tests)
    return Responders(pd.Series(calls, table.index), rule[0].upper() + rule[1:], is_whole)


def _flags(file: InputFile) -> pd.Series | None:
    if file.is_one_line:
        return None
    table = read_main_table(file)
    if table.width < 2 or result_columns(table):
        return None
    columns = {column: _marks(table, column) for column in range(table.width)}
    marked = {column: marks for column, marks in columns.items() if marks is not None}
    if not marked or len(marked) == table.width:
        return None
    if len(marked) > 1:
        headings = listing(map(table.heading, marked))
        raise InputError(f"it has several columns of yes and no ({headings}). Keep one.")
    marks = next(iter(marked.values()))
    names = table.text_with_heading(min(columns.keys() - marked.keys()))
    return marks.set_axis(pd.Index(names[marks.index]))


def _marks(table: Table, column: int) -> pd.Series | None:
    cells = table.text_with_heading(column).str.casefold()
    numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce")
    is_mark = cells.isin(_FLAGS) | numbers.isin([-1, 0, 1])
    marks = cells.map(_FLAGS).fillna(numbers)[0 if is_mark[0] and cells[0] else 1 :]
    return marks if is_mark[1:].all() and marks.notna().any() else None
