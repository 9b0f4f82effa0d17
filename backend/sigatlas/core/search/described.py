"""A library without its genes."""

from functools import cached_property

import pandas as pd

from sigatlas.core.search.library import Library


class DescribedLibrary(Library):
    """Enough to judge scores and find their concepts, though not to search.

    It has no indexes, and its `details` also give each contrast's `up`, `down` and `measured`.
    """

    @cached_property
    def names(self) -> pd.Index:
        return self.details.index

    @cached_property
    def contrasts(self) -> pd.DataFrame:
        return self.details
