"""The two sides of a comparison."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from sigatlas.core.errors import InputError, listing, require_unique


@dataclass(frozen=True)
class Groups:
    """Sample names. Every difference is treatment minus control."""

    control: Sequence[str]
    treatment: Sequence[str]

    def __post_init__(self) -> None:
        for role, samples in (("control", self.control), ("treatment", self.treatment)):
            if isinstance(samples, str):
                raise InputError(f"The {role} group must be a list of sample names.")
            if len(samples) == 0:
                raise InputError(f"The {role} group is empty. Give it at least one sample.")
            require_unique(samples, f"{role} samples")
        treated = set(self.treatment)
        if both := [sample for sample in self.control if sample in treated]:
            raise InputError(f"A sample cannot be both control and treatment: {listing(both)}.")

    @property
    def samples(self) -> list[str]:
        return [*self.control, *self.treatment]

    def columns_of(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table's columns for these samples, controls first."""
        require_unique(table.columns, "samples")
        if unknown := [sample for sample in self.samples if sample not in table.columns]:
            raise InputError(f"These samples are not in the table: {listing(unknown)}.")
        return table[self.samples]
