"""An uploaded DESeq2, edgeR or limma table as the results of an organism's genes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from sigatlas.core.errors import InputError, listing
from sigatlas.core.expression.reading.upload import Survey
from sigatlas.core.genes.resolving import resolve
from sigatlas.core.io.headings import squeezed
from sigatlas.core.io.tables import Table
from sigatlas.core.results.from_table import p_or_q, statistic_columns, statistics_in
from sigatlas.core.results.gene_results import GeneResults
from sigatlas.core.stats.adjustment import adjust
from sigatlas.core.stats.differential import strongest_first

_LEVEL_HEADINGS = ("basemean", "logcpm", "aveexpr", "level")
_ROLES = {"difference": "log2 change", "p": "p-value", "q": "adjusted p-value"}


@dataclass(frozen=True, repr=False)
class ResultTable:
    """What reading an upload gives when it holds another tool's test, and no samples."""

    genes: GeneResults
    receipt: pd.DataFrame
    """Each input row's `fate`, `gene` and `detail`."""
    notes: list[str]
    """What the user should know about how the file was read."""


def result_table_from(survey: Survey) -> ResultTable:
    """Of several rows for one gene, the best expressed is kept, or else the most significant."""
    if len(survey.data) > 1:
        names = listing(roles.table.name for roles in survey.data)
        raise InputError(f"{names} each hold the results of a test. Analyse one at a time.")
    table, id_column = survey.data[0].table, survey.data[0].having("id")[0]
    columns = statistic_columns(table)
    _require_columns(table, columns, id_column)
    rows = statistics_in(table, columns, id_column)
    if not pd.concat([rows["p"], rows["q"]]).dropna().between(0, 1).all():
        raise InputError(f"The p-values in {table.name} are not all between 0 and 1.")
    if rows["difference"].isna().all():
        raise InputError(f"No gene in {table.name} has a fold change.")
    rows["level"] = _levels(table, rows.index.tolist())

    used = [f"{table.heading(columns[role])} as the {_ROLES[role]}" for role in columns]
    method = [f"Each gene's result was read from the uploaded table, with {listing(used)}."]
    if "q" not in columns and "p" in columns:
        rows["q"] = adjust(rows["p"].to_numpy())
        method.append("The p-values were given the Benjamini-Hochberg adjustment.")
    receipt = resolve(rows.index, survey.index, keep_unknown=True)
    rows = rows.set_axis(receipt.genes)[receipt.is_used.to_numpy()]
    rows = rows.sort_values("score", key=abs, ascending=False, kind="stable")
    by_level = rows.sort_values("level", ascending=False, kind="stable")
    rows = by_level[~by_level.index.duplicated()]

    if p_or_q(rows).notna().any():
        rows = rows.assign(score=_deviates(rows))
    lacks_p = p_or_q(rows).isna() & bool(p_or_q(rows).notna().any())
    untested = np.where(rows["difference"].isna() | lacks_p, "Has no result in the file", "")
    rows = strongest_first(rows.assign(untested=pd.array(untested, str)))
    genes = GeneResults(rows.sort_values(["p", "q"], kind="stable"), "file", method=method)
    fates = receipt.table(rows.index, added=False)
    kept = "best expressed" if rows["level"].notna().any() else "most significant"
    fates.loc[fates["fate"] == "merged", "detail"] = f"The {kept} row of this gene is used"
    return ResultTable(genes, fates, [] if genes.is_whole else [_filtered_note(table)])


def _require_columns(table: Table, columns: dict[str, int], id_column: int) -> None:
    if "difference" not in columns:
        raise InputError(
            f"{table.name} has p-values and no column of fold changes, such as log2FoldChange or "
            f"logFC. It has {listing(table.header, most=40)}."
        )
    if id_column in columns.values() or squeezed(table.header[id_column]) in _LEVEL_HEADINGS:
        raise InputError(f"{table.name} has no column of gene ids. Save it with its row names.")


def _deviates(rows: pd.DataFrame) -> pd.Series:
    """Signed z-scores. With -log10 p as its weight, one extreme gene would outweigh its set.

    A gene that the tool gave no q, as DESeq2 does for weak ones, is not ranked.
    """
    z = -ndtri(p_or_q(rows).clip(1e-300) / 2) * np.sign(rows["difference"])
    return pd.Series(z).where(rows["q"].notna())


def _levels(table: Table, names: list[str]) -> np.ndarray:
    headings = [squeezed(heading) for heading in table.header]
    for heading in filter(headings.__contains__, _LEVEL_HEADINGS):
        levels = table.numbers([headings.index(heading)], names)[:, 0]
        return np.log2(np.where(levels > 0, levels, np.nan)) if heading == "basemean" else levels
    return np.full(len(names), np.nan)


def _filtered_note(table: Table) -> str:
    return (
        f"{table.name} lists only genes that changed, so it does not show which were measured. "
        "Give the whole table to get programs, gene sets and processes."
    )
