"""One organism's genes from the tables of several packs."""

from collections.abc import Sequence

import pandas as pd

_LISTS = ["old_symbols", "aliases", "probe_ids", "orthologs"]
_LEAST_SHARED_IDS = 0.1


def have_same_ids(first: pd.Index, second: pd.Index) -> bool:
    """Whether two gene tables go by one kind of id, so that they can be merged."""
    return bool(first.isin(second).sum() >= _LEAST_SHARED_IDS * min(len(first), len(second)))


def merge_genes(tables: Sequence[pd.DataFrame]) -> tuple[pd.DataFrame, pd.Index]:
    """Join gene tables by id. Lists of names are pooled, and elsewhere an earlier table wins.

    Parameters
    ----------
    tables
        By gene id, all with the same columns of text.

    Returns
    -------
    The merged table, and those of its ids that only repeat an earlier table's gene under another
    id. Left in use, they would draw that gene's name away from its gene sets.
    """
    merged, *others = tables
    repeats = merged.index[:0]
    for table in others:
        added = table[~table.index.isin(merged.index)]
        repeats = repeats.append(_repeats(added, merged))
        given = table.reindex(merged.index, fill_value="")
        pooled = {name: _pooled(merged[name], given[name]) for name in _LISTS}
        merged = pd.concat([merged.mask(merged == "", given).assign(**pooled), added])
    return merged, repeats


def _repeats(added: pd.DataFrame, earlier: pd.DataFrame) -> pd.Index:
    symbols = set(earlier["symbol"].str.upper().tolist()) - {""}
    names = symbols.union(" ".join(earlier["old_symbols"].tolist()).upper().split())
    is_bare_name = (added["symbol"] == "") & added.index.str.upper().isin(names)
    return added.index[is_bare_name | added["symbol"].str.upper().isin(symbols)]


def _pooled(first: pd.Series, second: pd.Series) -> list[str]:
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    return [" ".join(dict.fromkeys(f"{a} {b}".split())) if b else a for a, b in pairs]
