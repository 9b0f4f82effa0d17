"""How closely a match follows its query, gene by gene.

A match is unusual if few other lists score as well, but it may rest on a small part of the query.
Agreement tells whether the largest changes are the same ones.
"""

import numpy as np
import pandas as pd

from sigatlas.core.search.contrast import Contrast
from sigatlas.core.search.library import Library

MOST_COMPARED = 25


def with_agreement(library: Library, query: Contrast, scored: pd.DataFrame) -> pd.DataFrame:
    """A search's rows, with their `agreement` and whether each `is_other_species`.

    Only the first rows are compared. The rest, and lists without directions, have 0.
    """
    query, described = library.as_query(query), library.contrasts.loc[scored.index]
    agreements = pd.Series(0.0, scored.index)
    compared = described[described["is_directed"]].head(MOST_COMPARED)
    for organism, rows in compared.groupby("organism"):
        names = library.counterparts(query.organism, str(organism))
        linked = query if names is None else query.translated(names, str(organism))
        for name in rows.index:
            agreements[name] = agreement(linked, library[name])
    return scored.assign(
        agreement=agreements, is_other_species=described["organism"] != query.organism
    )


def agreement(first: Contrast, second: Contrast) -> float:
    """The cosine of two lists' changes, over the genes that both measured.

    >>> agreement(Contrast(pd.Series({"a": 3, "b": -4})), Contrast(pd.Series({"b": 2})))
    -0.8
    """
    ours, theirs = _measured_by(second, first.values), _measured_by(first, second.values)
    lengths = np.linalg.norm(ours) * np.linalg.norm(theirs)
    product = ours.to_numpy() @ theirs.reindex(ours.index, fill_value=0).to_numpy()
    return float(product / lengths) if lengths else 0.0


def _measured_by(contrast: Contrast, values: pd.Series) -> pd.Series:
    platform = contrast.platform
    return values if platform is None else values[platform.get_indexer(values.index) >= 0]
