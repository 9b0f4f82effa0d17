"""Times, doses and other numbers, as people write them in a sample sheet."""

import re
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from sigatlas.core.errors import InputError, listing

_QUANTITY = re.compile(
    r"([^\W\d_]*)[\s_=]*([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d\d?)?)[\s_]*([^\d\s_.,+-]\D*?)?\.?"
)
_HYPHENATED = re.compile(r"\s*[a-z]+-\d", re.IGNORECASE)
_COMMA_EITHER_WAY = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_SECONDS_IN = {
    "s sec secs second seconds": 1,
    "m min mins minute minutes mpi": 60,
    "h hr hrs hour hours hpi hpf": 3600,
    "d day days dpi dpf": 86_400,
    "w wk wks week weeks": 604_800,
    "mo month months": 2_629_800,
    "y yr yrs year years": 31_557_600,
}
_SECONDS = {unit: seconds for units, seconds in _SECONDS_IN.items() for unit in units.split()}
_PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "μ": 1e-6, "m": 1e-3, "": 1}
_DOSES = [
    {prefix + unit: size for prefix, size in _PREFIXES.items()}
    for unit in ("m", "g", "g/ml", "g/l", "g/kg", "mol/l")
]
_TIME_HEADING = re.compile(
    r"time|(?<![a-z])(t|tp|age|h|hrs?|hours?|mins?|minutes?|sec(ond)?s?|days?|weeks?|[hdm]pi)(?![a-z])"
)
_DOSE_HEADING = re.compile(r"dos(e|age)|conc")


class _Quantity(NamedTuple):
    number: float
    unit: str
    is_label: bool
    """Its letters come first and are no unit, as in P3."""


def parse_course(cells: pd.Series) -> pd.Series:
    """Read the time points or doses of a course.

    Parameters
    ----------
    cells
        A sheet's column, with its name.

    Returns
    -------
    How far each sample is past the first point. Mixed units are converted.

    Examples
    --------
    >>> parse_course(pd.Series(["0", "30 min", "2h"])).tolist()
    [0.0, 1800.0, 7200.0]
    """
    numbers = _in_one_unit(cells, _quantities(cells))
    return numbers - float(numbers.min())


def parse_covariate(cells: pd.Series) -> pd.Series:
    """Read a column of measurements, such as ages. Labels such as P3 are refused.

    >>> parse_covariate(pd.Series(["0,4", "1.25", "2"])).tolist()
    [0.4, 1.25, 2.0]
    """
    quantities = _quantities(cells)
    if labels := [cell for cell, quantity in quantities.items() if quantity.is_label]:
        raise InputError(
            f"A covariate is a number, but {cells.name} has {listing(labels)}. "
            "Allow for categories as pairs or batches."
        )
    return _in_one_unit(cells, quantities)


def parse_time(cell: str) -> float | None:
    """In seconds, if the cell is a time with a unit. Seen alone, Day-3 is the third day.

    >>> [parse_time(cell) for cell in ("Day-3", "-2 h", "LB")]
    [259200.0, -7200.0, None]
    """
    found = _quantity(cell)
    if not found or found.unit not in _SECONDS:
        return None
    return (abs(found.number) if _HYPHENATED.match(cell) else found.number) * _SECONDS[found.unit]


def holds_times(cells: pd.Series) -> bool:
    """Whether a course's heading or units say that it runs over time.

    >>> [holds_times(pd.Series(["0", "5 mM"], name=name)) for name in ("hours", "dose", "NaCl")]
    [False, False, False]
    >>> holds_times(pd.Series(["0", "5"], name="time_min")), holds_times(pd.Series(["0", "5 h"]))
    (True, True)
    """
    heading = str(cells.name).casefold()
    if _DOSE_HEADING.search(heading) or cells.str.contains(r"\d\s*M$").any():
        return False
    units = {q.unit for q in _quantities(cells).values() if q.unit and not q.is_label}
    return units <= _SECONDS.keys() if units else bool(_TIME_HEADING.search(heading))


def _quantity(cell: str) -> _Quantity | None:
    found = _QUANTITY.fullmatch(cell.strip().casefold().replace("\N{MINUS SIGN}", "-"))
    if not found:
        return None
    before, number, after = found.groups("")
    is_label = bool(before) and not after and before not in _SECONDS
    return _Quantity(float(number.replace(",", ".")), after.replace(" ", "") or before, is_label)


def _quantities(cells: pd.Series) -> dict[str, _Quantity]:
    found = {cell: _quantity(cell) for cell in cells}
    if unreadable := [cell or "a blank" for cell, quantity in found.items() if not quantity]:
        raise InputError(
            f"{cells.name} must hold numbers, such as 30, 2 h or 5 mM, "
            f"but has {listing(unreadable)}."
        )
    with_commas = [cell for cell in found if "," in cell]
    if with_commas and all(map(_COMMA_EITHER_WAY.search, with_commas)):
        raise InputError(
            f"The comma in {with_commas[0]} ({cells.name}) may mark thousands or decimals. "
            "Leave it out, or write a point."
        )
    return {cell: quantity for cell, quantity in found.items() if quantity}


def _in_one_unit(cells: pd.Series, quantities: dict[str, _Quantity]) -> pd.Series:
    numbers = {cell: quantity.number for cell, quantity in quantities.items()}
    # Beside Day0, Day-1 is the day before. Where every time has the hyphen, it is no minus sign.
    if all(map(_HYPHENATED.match, numbers)):
        numbers = {cell: abs(number) for cell, number in numbers.items()}
    units = {cell: quantity.unit for cell, quantity in quantities.items() if quantity.number}
    if len(set(units.values())) > 1:
        sizes = _unit_sizes(units.values())
        if unclear := [cell for cell, unit in units.items() if unit not in sizes]:
            raise InputError(
                f"The {cells.name} column mixes units: give one for {listing(unclear)}."
            )
        numbers |= {cell: numbers[cell] * sizes[unit] for cell, unit in units.items()}
    # Rounding makes 0.5 mM and 500 µM one point.
    return cells.map({cell: float(f"{number:.12g}") for cell, number in numbers.items()})


def _unit_sizes(units: Collection[str]) -> dict[str, float]:
    families: list[dict[str, float]] = [dict(_SECONDS), *_DOSES]
    return max(families, key=lambda sizes: sum(unit in sizes for unit in units))
