"""Searching a library that may hold the query itself."""

from collections.abc import Iterable

import pandas as pd

from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.search.agreement import with_agreement
from sigatlas.core.search.contrast import Contrast
from sigatlas.core.search.copies import find_copies
from sigatlas.core.search.library import Library


def can_search(library: Library, organism: str) -> bool:
    """Whether it has contrasts of the organism, or of one that orthologs link it to."""
    links = (library.counterparts(organism, ix.organism) for ix in library.indexes if len(ix))
    return any(genes is None or len(genes) for genes in links)


def score_others(
    library: Library,
    query: Contrast,
    *,
    leave_out: Iterable[str] = (),
    progress: Progress = ignore_progress,
) -> tuple[pd.DataFrame, list[str]]:
    """The scores of the contrasts that share genes with it, and the names of its copies.

    A copy of the query would be its best match and tell nothing, so it is not scored.
    """
    copies = find_copies(library, {"": query}).get("", [])
    scored = library.search(query, leave_out=[*leave_out, *copies], progress=progress)
    scored = scored[scored["universe"] > 0]
    # Agreement compares the sizes of changes, which a plain list of genes lacks.
    has_sizes = query.is_directed and query.is_ranked
    return with_agreement(library, query, scored) if has_sizes else scored, copies
