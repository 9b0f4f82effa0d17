"""A model made ready for use."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import pandas as pd

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.signatures.activity import activity
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.imputation import GeneProfiles
from sigatlas.core.signatures.scaling import GeneRanges


@dataclass(frozen=True)
class Model:
    """Weights with their signatures, their compendium's scale and the sets that explain them."""

    weights: pd.DataFrame
    signatures: Signatures
    compendium: pd.DataFrame
    ranges: GeneRanges
    gene_sets: GeneSets
    gene_index: GeneIndex
    probe_target: Floats | None = None
    """The distribution that RMA gave to the probes of the compendium's arrays."""

    @classmethod
    def from_frames(
        cls,
        weights: pd.DataFrame,
        compendium: pd.DataFrame,
        *,
        gene_sets: GeneSets | None = None,
        gene_index: GeneIndex | None = None,
        probe_target: Floats | None = None,
    ) -> Self:
        """Join a gene-by-node weight table to the gene-by-sample compendium it was trained on."""
        signatures = Signatures.from_weights(weights)
        if signatures.names.empty:
            raise InputError("No gene stands out in any node, so the model has no signatures.")
        missing = weights.index.difference(compendium.index, sort=False)
        if len(missing):
            raise InputError(f"The model's genes {listing(missing)} are not in the compendium.")
        if not compendium.index.equals(weights.index):
            compendium = compendium.loc[weights.index]
        return cls(
            weights,
            signatures,
            compendium,
            GeneRanges.of(compendium),
            gene_sets or GeneSets.join([], weights.index),
            gene_index or GeneIndex(weights[[]]),
            probe_target,
        )

    @property
    def genes(self) -> pd.Index:
        return self.weights.index

    @cached_property
    def gene_profiles(self) -> GeneProfiles:
        return GeneProfiles(self.ranges.position(self.compendium))

    def activity(self, expression: pd.DataFrame) -> pd.DataFrame:
        """Signature-by-sample activity of log expression that is on the compendium's scale."""
        return activity(self.signatures, self.ranges.scale(expression))
