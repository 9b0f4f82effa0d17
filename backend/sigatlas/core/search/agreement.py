"""How closely a match follows its query, gene by gene.

A match is unusual if few other lists score as well, but it may rest on a small part of the query.
Agreement tells whether the largest changes are the same ones.
"""

import numpy as np
import pandas as pd

from sigatlas.core.search.contrast import Contrast
from sigatlas.core.search.library import Library

MOST_COMPARED = 100


def with_agreement(library: Library, query: Contrast, scored: pd.DataFrame) -> pd.DataFrame:
    """A search's rows, with their `agreement` and whether each `is_other_species`.

    Only the first matches are compared. The rest, and lists without directions, have 0.
    """
    query, described = library.as_query(query), library.contrasts.loc[scored.index]
    agreements = pd.Series(0.0, scored.index)
    for name in scored.index[scored["is_match"] & described["is_directed"]][:MOST_COMPARED]:
        contrast = library[name]
        names = library.counterparts(query.organism, contrast.organism)
        linked = query if names is None else query.translated(names, contrast.organism)
        agreements[name] = agreement(linked, contrast)
    return scored.assign(
        agreement=agreements, is_other_species=described["organism"] != query.organism
    )


def agreement(first: Contrast, second: Contrast) -> float:
    """The cosine of two lists' changes, over the genes that both measured.

    >>> agreement(Contrast(pd.Series({"a": 3, "b": -4})), Contrast(pd.Series({"b": 2})))
    -0.8
    """
    ours, theirs = (
        one.values if other.platform is None else one.values[one.values.index.isin(other.platform)]
        for one, other in ((first, second), (second, first))
    )
    lengths = np.linalg.norm(ours) * np.linalg.norm(theirs)
    return float((ours * theirs).sum() / lengths) if lengths else 0.0
