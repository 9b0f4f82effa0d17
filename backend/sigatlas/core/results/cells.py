"""The cells of a result table as numbers, or as marks such as up, down, yes and no."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.io.numbers import is_missing
from sigatlas.core.io.tables import Table

_DIRECTION = re.compile(
    r"(?:sig(?:nificant(?:ly)?)?[ ._-]*)?"
    r"(?:(?P<up>up|induced|increased?|higher|over|\+|↑)"
    r"|(?P<down>down|dn|repressed|decreased?|lower|under|[-−]|↓))"
    r"(?:[ ._-]?(?:regulated|expressed))?(?:[ _-]genes)?\.?",
    re.IGNORECASE,
)
_YES = re.compile(r"true|t|yes|y|wahr|sig(nificant)?|1([.,]0+)?", re.IGNORECASE)
_NO = re.compile(
    r"false|f|no|n|falsch|none|n\.?s\.?|nc|unchanged|stable|normal|neutral|insignificant|0([.,]0+)?"
    r"|(no|not|non)[ ._-]?(sig\.?|significant|changed?|diff|deg?|regulated)|not",
    re.IGNORECASE,
)
_MINUS_ONE = re.compile(r"-1([.,]0+)?")
_MOST_KINDS_OF_MARK = 3
_BOUND = r"^[<≤]\s*(\d*[.,]?\d+(?:[eE]-?\d+)?)$"
# Older versions of Cuffdiff write the largest number in place of infinity.
_AS_GOOD_AS_INFINITE = 1e300


class Marks(NamedTuple):
    values: pd.Series
    """1 for up or yes, -1 for down, 0 for unchanged, and NaN for a gap."""
    is_directed: bool


def side_of(word: str) -> int:
    """1 if the word says up, -1 if it says down, and otherwise 0."""
    found = _DIRECTION.fullmatch(word)
    return 0 if not found else 1 if found.lastgroup == "up" else -1


def mark_of(cell: str) -> float | None:
    if side := side_of(cell):
        return side
    forms = ((_YES, 1.0), (_NO, 0.0), (_MINUS_ONE, -1.0))
    return next((mark for form, mark in forms if form.fullmatch(cell)), None)


def are_marks(cells: list[str]) -> bool:
    """An odd word does not hide a column of directions, but any odd number rules one out."""
    filled = [cell for cell in cells if mark_of(cell) is not None or not is_missing(cell)]
    marks = [mark_of(cell) for cell in filled]
    if any(side_of(cell) for cell in filled if len(cell) > 1):
        return marks.count(None) < len(marks) / 2 or len(set(filled)) <= _MOST_KINDS_OF_MARK
    return None not in marks and any(marks)


def read_marks(cells: pd.Series, table: Table) -> Marks:
    marks = {cell: mark_of(cell) for cell in cells.unique()}
    if odd := [cell for cell, mark in marks.items() if mark is None and not is_missing(cell)]:
        raise InputError(f"In {table.name}, “{odd[0][:40]}” is neither up nor down.")
    is_directed = -1 in marks.values() or any(side_of(cell) for cell in marks if cell != "+")
    return Marks(cells.map(marks).astype(float), is_directed)


def read_numbers(table: Table, column: int, names: list[str] | None = None) -> pd.Series:
    """With infinities, and `<0.001` as its bound. Given the rows' names, a bad cell is refused."""
    blanks = [""] * len(table)
    values = pd.Series(table.numbers([column], blanks, matters=lambda name: False)[:, 0])
    if values.isna().any():
        cells = table.text(column)[values.isna()]
        infinite = cells[cells.str.fullmatch(r"[+-]?inf(inity)?", case=False)]
        values[infinite.index] = np.where(infinite.str.startswith("-"), -np.inf, np.inf)
        bounds = cells.str.extract(_BOUND)[0].dropna().str.replace(",", ".")
        values[bounds.index] = bounds.astype(float)
        bad = cells.drop(bounds.index).loc[lambda rest: ~rest.map(is_missing).astype(bool)]
        if names is not None and len(bad):
            raise InputError(
                f"In {table.name}, “{bad.iloc[0][:40]}” is not a number "
                f"(row {names[bad.index[0]][:40]}, column {table.heading(column)})."
            )
    return values.mask(values.abs() > _AS_GOOD_AS_INFINITE, np.copysign(np.inf, values))
