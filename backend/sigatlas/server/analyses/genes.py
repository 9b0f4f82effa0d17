"""An analysis's genes, as a table to filter, as plots, and one at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from rest_framework.exceptions import NotFound, PermissionDenied

from sigatlas.core.results.gene_results import p_or_q
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.server.analyses.results import AnalysisResult

PLOTTED_DIGITS = 4

_FILE_COLUMNS = ["symbol", "description", "difference", "t", "F", "largest_at", "p", "q", "level"]


def matching(
    result: AnalysisResult,
    search: str = "",
    changed: str = "",
    tested: bool | None = None,
    signatures: Sequence[int] = (),
    unexplained: bool = False,
    ordering: str = "",
) -> pd.DataFrame:
    """The rows of `genes/` that pass its filters."""
    table = result.genes()
    if tested is not None:
        table = table[_is_tested(table) == tested]
    if changed:
        table = table[table["q"] <= SIGNIFICANCE]
    if changed in ("up", "down"):
        table = table[table["difference"] > 0 if changed == "up" else table["difference"] < 0]
    if signatures:
        table = table[~table["signatures"].map(set(signatures).isdisjoint).astype(bool)]
    if unexplained:
        table = table[table.index.isin(result.unexplained)]
    if words := search.casefold().split():
        table = _found(table, words)
    if column := ordering.removeprefix("-"):
        key = (lambda texts: texts.str.casefold()) if column in ("name", "symbol") else None
        table = table.sort_values(column, ascending=column == ordering, kind="stable", key=key)
    return table


def as_file(table: pd.DataFrame) -> pd.DataFrame:
    """Without the columns that only other designs fill."""
    unused = [name for name in ("t", "F", "largest_at") if table[name].isna().all()]
    return table[[*_FILE_COLUMNS, "untested"]].drop(columns=unused).rename_axis("gene")


def plot_columns(result: AnalysisResult) -> dict[str, list[Any]]:
    table = matching(result, tested=True)
    numbers = {name: _rounded(table[name]) for name in ("difference", "p", "q", "level")}
    # Rounding must not make a gene significant, or the plot's count would differ from the table's.
    pairs = zip(table["q"].tolist(), numbers["q"], strict=True)
    numbers["q"] = [exact if rounded == SIGNIFICANCE else rounded for exact, rounded in pairs]
    return {"names": table["name"].tolist(), "symbols": table["symbol"].tolist(), **numbers}


def values_of(result: AnalysisResult, gene: str) -> dict[str, Any]:
    analysis, table, expression = result.analysis, result.genes(), result.gene_results.expression
    if expression is None:
        raise NotFound("A result table has no values by sample.")
    if not analysis.may_see_values:
        raise PermissionDenied("The values are part of a dataset that is not shared with you.")
    if gene not in table.index:
        raise NotFound(f"This analysis has no gene named {gene}.")
    values = expression.reindex([gene]).iloc[0]
    sheet = pd.DataFrame(analysis.sheet).to_dict("index")
    samples = [
        {
            "name": sample,
            "role": role,
            "group": getattr(analysis, f"{role}_label"),
            "annotations": sheet.get(sample, {}),
            "value": None if pd.isna(values[sample]) else values[sample],
        }
        for role in ("control", "treatment")
        for sample in getattr(analysis, role)
    ]
    return {"name": gene, "symbol": table.at[gene, "symbol"], "samples": samples}


def _is_tested(table: pd.DataFrame) -> pd.Series:
    """Without replicates no gene has a p-value, and a difference is all the result there is."""
    has_test = p_or_q(table).notna()
    return table["difference"].notna() & (has_test | (not has_test.any()))


def _found(table: pd.DataFrame, words: list[str]) -> pd.DataFrame:
    """A gene of that very name comes first."""
    columns = (table[name].tolist() for name in ("name", "symbol", "description"))
    texts = [" ".join(cells).casefold() for cells in zip(*columns, strict=True)]
    positions: Sequence[int] = range(len(texts))
    for word in set(words):
        positions = [position for position in positions if word in texts[position]]
    exact_first = sorted(positions, key=lambda at: words[0] not in texts[at].split(" ", 2)[:2])
    return table.iloc[exact_first]


def _rounded(numbers: pd.Series) -> list[float | None]:
    cells = numbers.to_numpy(float)
    return [
        float(f"{number:.{PLOTTED_DIGITS}g}") if is_finite else None
        for number, is_finite in zip(cells.tolist(), np.isfinite(cells).tolist(), strict=True)
    ]
