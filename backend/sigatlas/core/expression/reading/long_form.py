"""Tables with a row for each gene and sample."""

import re

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.expression.reading.columns import unit_rank
from sigatlas.core.expression.reading.derived_columns import names_a_statistic
from sigatlas.core.io import limits
from sigatlas.core.io.tables import Table

_GENE = re.compile(r"gene|entrez|locus|probe|feature", re.IGNORECASE)
_SAMPLE = re.compile(r"sample|library|^run$", re.IGNORECASE)
_REPLICATE = re.compile(r"rep(licate)?s?|time|batch", re.IGNORECASE)
_VALUE = re.compile(r"value|expr|intensity|abundance", re.IGNORECASE)
_MOST_COLUMNS = 30
_FEWEST_GENES = 20


def widened(table: Table) -> tuple[Table, pd.DataFrame] | None:
    """Turn a table in long form into one with a column for each sample.

    Parameters
    ----------
    table
        Any table.

    Returns
    -------
    The wide table and what the other columns say about each sample, or None for any other form.

    Examples
    --------
    >>> rows = (f"g{n},{s},{n * len(s)}\\n" for s in ("wt", "mut") for n in range(30))
    >>> widened(Table("long.csv", "gene,sample,count\\n" + "".join(rows)))[0].header
    ['gene', 'wt', 'mut']
    """
    if (value := _value_column(table)) is None:
        return None
    labels = [c for c in range(table.width) if c != value and _is_label(table, c)]
    if len(labels) < 2:
        return None
    cells = pd.DataFrame({column: table.text(column) for column in labels})
    sizes = cells.nunique()
    gene = max(labels, key=lambda c: (not _SAMPLE.search(table.header[c]), sizes[c]))
    if sizes[gene] < _FEWEST_GENES or len(cells) < 1.5 * sizes[gene]:
        return None
    # A symbol or a description is the same in all rows of a gene.
    varied = [c for c in labels if cells.groupby(gene)[c].nunique().median() > 1]
    if not varied:
        return None
    key = max(varied, key=lambda c: (bool(_SAMPLE.search(table.header[c])), sizes[c]))
    samples = cells[key]
    if cells.duplicated([gene, key]).mean() > 0.25:
        samples = pd.Series(map("_".join, cells[varied].to_numpy()), dtype=str)
    rows = pd.DataFrame({"gene": cells[gene], "sample": samples})
    if rows.duplicated().mean() > 0.25:
        raise InputError(
            f"{table.name} has a row for each gene and {table.heading(key)}, but several values "
            "for most of those. Add a column that names each sample."
        )
    limits.require_at_most(samples.nunique(), limits.MAX_SAMPLES, "samples", table.name)
    limits.require_table_size(int(sizes[gene]), samples.nunique(), table.name)
    rows["repeat"] = rows.groupby(["gene", "sample"]).cumcount()
    rows["value"] = table.numbers([value], cells[gene].tolist())[:, 0]
    wide = rows.pivot(index=["gene", "repeat"], columns="sample", values="value")
    text = wide.droplevel("repeat")[samples.unique()].to_csv(sep="\t")
    by_sample = cells[[c for c in varied if not cells[c].equals(samples)]].groupby(
        samples, sort=False
    )
    described = by_sample.first().loc[:, by_sample.nunique().max() == 1]
    described.columns = pd.Index([table.heading(int(column)) for column in described.columns])
    return Table(table.file, text, worksheet=table.worksheet), described


def _is_label(table: Table, column: int) -> bool:
    heading = table.header[column]
    is_named = _GENE.search(heading) or _SAMPLE.search(heading) or _REPLICATE.fullmatch(heading)
    is_whole = all(map(str.isdecimal, table.first_cells(column)))
    return column not in table.numeric or bool(is_named and is_whole and unit_rank(heading) is None)


def _value_column(table: Table) -> int | None:
    """The only column of measurements or, of the same in several units, the best."""
    if not 3 <= table.width <= _MOST_COLUMNS or any(map(names_a_statistic, table.header)):
        return None
    columns = [c for c in sorted(table.numeric) if table.header[c] and not _is_label(table, c)]
    if len(columns) == 1:
        return columns[0]
    ranks = {rank: c for c in columns if (rank := unit_rank(table.header[c])) is not None}
    names_samples = any(_SAMPLE.search(h) for c, h in enumerate(table.header) if c not in columns)
    if ranks and (names_samples or len(ranks) == len(columns)):
        return ranks[min(ranks)]
    return next((c for c in columns if names_samples and _VALUE.search(table.header[c])), None)
