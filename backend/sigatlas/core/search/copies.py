"""Recognising a list that a library already holds, whatever it is called there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from sigatlas.core.search.contrast import Contrast
from sigatlas.core.search.index import ContrastIndex
from sigatlas.core.search.library import FEWEST_GENES, Library

# Two experiments can well give the same short list, such as one operon.
FEWEST_UNRANKED_GENES = 20
_PROBED_GENES = 30
_FEWEST_PROBES_FOUND = 3
_ROUNDING = 0.006  # A table may have been saved with two decimals.
_LEAST_SHARED = 0.5


def find_copies(library: Library, lists: Mapping[str, Contrast]) -> dict[str, list[str]]:
    """Find the contrasts of a library that are the same result as some lists.

    Ranked lists are the same if they share half of the shorter one's genes, all with the same
    values, since one table may have been cut at other thresholds. Unranked lists must have just
    the same genes, and at least twenty.

    Parameters
    ----------
    library
        Where to look.
    lists
        The lists to look for, by name.

    Returns
    -------
    By the name of each list that has copies, their names in the library.

    Examples
    --------
    >>> table = pd.Series([3.1, -2.4, 2.2, 1.7, -1.3, 0.9], list("uvwxyz"))
    >>> library = Library.of({"saved": Contrast(table), "other": Contrast(table * 1.5)})
    >>> find_copies(library, {"download": Contrast(table[:5])})
    {'download': ['saved']}
    """
    found = defaultdict(list)
    is_ranked = {name: genes.is_ranked for name, genes in lists.items()}
    for index in library.indexes:
        here = {name: genes for name, genes in lists.items() if genes.organism == index.organism}
        ranked = {name: genes for name, genes in here.items() if is_ranked[name]}
        unranked = {name: genes for name, genes in here.items() if not is_ranked[name]}
        for name, copy in (*_ranked_copies(index, ranked), *_unranked_copies(index, unranked)):
            found[name].append(copy)
    return dict(found)


def _ranked_copies(
    index: ContrastIndex, lists: Mapping[str, Contrast]
) -> Iterator[tuple[str, str]]:
    """Only contrasts that agree on a list's strongest genes are compared with it in full."""
    if not lists:
        return
    strongest = pd.concat({name: genes.values[:_PROBED_GENES] for name, genes in lists.items()})
    probes = strongest.rename_axis(["list", "gene"]).reset_index(name="value")
    entries = index.table(np.flatnonzero(index.genes.isin(probes["gene"])[index.entries]))
    probes, entries = (table.assign(value=table["value"].round(2)) for table in (probes, entries))
    hits = probes.merge(entries, on=["gene", "value"])[["list", "contrast"]].value_counts(
        sort=False
    )
    for name, candidate in hits.index[hits >= _FEWEST_PROBES_FOUND]:
        first, second = lists[name].values, index[candidate].values
        gaps = (first - second).dropna().abs()
        enough = max(FEWEST_GENES, _LEAST_SHARED * min(len(first), len(second)))
        if len(gaps) >= enough and gaps.max() <= _ROUNDING:
            yield name, candidate


def _unranked_copies(
    index: ContrastIndex, lists: Mapping[str, Contrast]
) -> Iterator[tuple[str, str]]:
    by_genes = defaultdict(list)
    for name, genes in lists.items():
        if len(genes.values) >= FEWEST_UNRANKED_GENES:
            by_genes[_signed_genes(genes)].append(name)
    lengths = (index.sizes["up"] + index.sizes["down"]).isin({len(key) for key in by_genes})
    for candidate in index.names[lengths]:
        if not (stored := index[candidate]).is_ranked:
            yield from ((name, candidate) for name in by_genes.get(_signed_genes(stored), []))


def _signed_genes(contrast: Contrast) -> frozenset[tuple[str, bool]]:
    return frozenset(zip(contrast.values.index, contrast.values > 0, strict=True))
