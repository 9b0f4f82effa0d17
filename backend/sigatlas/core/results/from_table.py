"""Results by gene from other tools: DESeq2, edgeR and limma tables, .rnk files and plain lists."""

import re

import numpy as np
import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.expression.reading.result_columns import is_statistic, result_columns
from sigatlas.core.genes.names import split_names
from sigatlas.core.io.files import FileOrPath, InputFile, unpack_one
from sigatlas.core.io.headings import squeezed, words
from sigatlas.core.io.tables import Table, read_main_table

_LOG_CHANGE = re.compile(r".*log2?(fc|fold|ratio).*")
_PLAIN_CHANGE = re.compile(r"fc|foldchange|fold|ratio")


def read_gene_table(
    file: FileOrPath, *, value_column: str = "", p_column: str = ""
) -> pd.DataFrame:
    """Index the genes as the file names them, strongest first.

    The columns are `difference`, `p`, `q` and `score`, and are NaN where the file lacks them.
    The score is the signed -log10 p or, without p-values, the difference or a ranking's value.
    The two options name columns whose headings are not the usual ones.
    """
    file = unpack_one(InputFile.of(file))
    if file.is_one_line:
        names = split_names(file.text())
        if not any(map(is_statistic, names)):
            return _unranked(names)
    table = read_main_table(file)
    columns = statistic_columns(table)
    for role, heading in (("difference", value_column), ("p", p_column)):
        if heading:
            columns[role] = _column_named(table, heading)
    if not (table.numeric - {0} or columns):
        is_pasted = not file.is_workbook and table.width > 1 and not _named_ids(table)
        return _unranked(
            split_names(file.text()) if is_pasted else table.text(_id_column(table)).tolist()
        )
    if not columns:
        if len(table.numeric - {0}) > 1:
            raise InputError(
                f"{file.name} has no column of fold changes or p-values, such as "
                f"log2FoldChange, logFC, padj or FDR. It has {listing(table.header, most=40)}."
            )
        columns = {"difference": max(table.numeric)}
    found = statistics_in(table, columns, _id_column(table))
    return found[found.index != ""].sort_values("score", key=abs, ascending=False, kind="stable")


def statistic_columns(table: Table) -> dict[str, int]:
    """`result_columns`, with a change under any less usual heading."""
    return _other_change(table) | result_columns(table)


def statistics_in(table: Table, columns: dict[str, int], id_column: int) -> pd.DataFrame:
    """Each row's `difference`, `p`, `q` and `score`, by the name that the table gives it."""
    names = table.text(id_column).tolist()
    values = table.numbers(list(columns.values()), names)
    found = pd.DataFrame(values, pd.Index(names, name="gene"), list(columns))
    found = found.reindex(columns=["difference", "p", "q"])
    if "difference" in columns and _PLAIN_CHANGE.fullmatch(
        squeezed(table.header[columns["difference"]])
    ):
        found["difference"] = _logged(found["difference"])
    return found.assign(score=_scores(found))


def p_or_q(results: pd.DataFrame) -> pd.Series:
    """Some tables keep only the adjusted p-values."""
    return results["p"] if results["p"].notna().any() else results["q"]


def _other_change(table: Table) -> dict[str, int]:
    headings = {column: squeezed(table.header[column]) for column in sorted(table.numeric)}
    found = [
        c for form in (_LOG_CHANGE, _PLAIN_CHANGE) for c in headings if form.fullmatch(headings[c])
    ]
    return {"difference": found[0]} if found else {}


def _column_named(table: Table, heading: str) -> int:
    headings = [squeezed(own) for own in table.header]
    if squeezed(heading) not in headings:
        known = listing(filter(None, table.header), most=40) or "no headings"
        raise InputError(f"{table.name} has no column named {heading}. It has {known}.")
    return headings.index(squeezed(heading))


def _logged(changes: pd.Series) -> pd.Series:
    """Half is written as 0.5 or as -2. With both signs and small sizes, they are logs already."""
    if (changes < 0).any() and (changes.abs() < 1).any():
        return changes
    logs: pd.Series = np.sign(changes) * np.log2(changes.abs().where(changes != 0))
    return logs


def _unranked(names: list[str]) -> pd.DataFrame:
    return pd.DataFrame(np.nan, pd.Index(names, name="gene"), ["difference", "p", "q", "score"])


def _named_ids(table: Table) -> list[int]:
    return [c for c in range(table.width) if {"gene", "id", "locus"} & {*words(table.header[c])}]


def _id_column(table: Table) -> int:
    text = (column for column in range(table.width) if column not in table.numeric)
    has_row_names = not table.header[0] and 0 not in table.numeric
    return 0 if has_row_names else [*_named_ids(table), *text, 0][0]


def _scores(results: pd.DataFrame) -> pd.Series:
    p = p_or_q(results)
    if p.isna().all():
        return results["difference"]
    # A p-value of 0 has underflowed: it is smaller than any other, but not infinitely so.
    smallest = p[p > 0].min() if (p > 0).any() else 1.0
    strength = (-np.log10(p.where(p > 0))).mask(p == 0, 1 - np.log10(smallest))
    scores: pd.Series = strength * np.sign(results["difference"].fillna(1))
    return scores
