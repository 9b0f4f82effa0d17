"""A pack in memory, whatever it came from."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from sigatlas.core.arrays import Floats, finite_values
from sigatlas.core.errors import InputError, listing, require_unique
from sigatlas.core.gene_sets import GeneSets
from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.packs.annotations import Annotations, experiments_of
from sigatlas.core.packs.conditions import summarise_samples
from sigatlas.core.packs.manifest import WEB_ADDRESS, Manifest
from sigatlas.core.prepare.gene_names import GeneIndex
from sigatlas.core.signatures.model import Model


@dataclass(frozen=True, repr=False)
class Pack:
    """Its parts are checked against each other when it is made."""

    manifest: Manifest
    genes: pd.DataFrame
    """By locus tag: the columns of `read_genes`, and `orthologs`."""
    expression: pd.DataFrame
    """The compendium: log2 expression, gene by sample."""
    annotations: Annotations
    weights: dict[str, pd.DataFrame] = field(default_factory=dict)
    """By model slug."""
    gene_sets: dict[str, list[NamedSet]] = field(default_factory=dict)
    """By collection title."""
    labels: dict[str, pd.DataFrame] = field(default_factory=dict)
    """By model slug, the `label` and `note` that people gave to signatures."""
    held_out: pd.DataFrame | None = None
    """More samples on the compendium's scale, which models do not learn from."""
    probe_target: Floats | None = None
    notices: dict[str, str] = field(default_factory=dict)
    """Its README and licence files, by name."""

    def __post_init__(self) -> None:
        self._check_expression()
        self._check_annotations()
        names = [found.name for sets in self.gene_sets.values() for found in sets]
        require_unique(names, "gene set names")

    def __repr__(self) -> str:
        return f"<Pack {self.name}>"

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def samples(self) -> pd.DataFrame:
        return self.annotations.samples

    @cached_property
    def summaries(self) -> pd.Series:
        """Each sample's condition in words: as given, or else made from the factors."""
        given, factors = self.samples["summary"], list(self.manifest.compendium.factors)
        return given if given.any() else summarise_samples(self.samples[factors])

    @cached_property
    def gene_index(self) -> GeneIndex:
        return GeneIndex(self.genes, self.manifest.organism.common_name)

    def model(self, slug: str | None = None) -> Model:
        """The named model, or the pack's first, with the pack's gene sets."""
        slug = slug or next(iter(self.weights))
        if slug not in self.weights:
            raise InputError(
                f"The {self.name} pack has no model {slug}: try {listing(self.weights)}."
            )
        weights = self.weights[slug]
        collections = [
            GeneSets.from_mapping(
                {found.name: found.genes for found in self.gene_sets[section.title]},
                weights.index,
                collection=section.title,
                max_size=section.max_size,
            )
            for section in self.manifest.gene_sets
        ]
        return Model.from_frames(
            weights,
            self.expression,
            gene_sets=GeneSets.join(collections, weights.index),
            gene_index=self.gene_index,
            probe_target=self.probe_target,
        )

    def _check_expression(self) -> None:
        require_unique(self.expression.index, "compendium genes")
        _require_known(self.expression.index, self.genes.index, "The gene table lacks")
        if finite_values(self.expression, "compendium").max() > 50:
            raise InputError("A pack's expression must be on a log2 scale, and it passes 50.")
        columns = list(self.expression.columns)
        if self.held_out is not None:
            if not self.held_out.index.equals(self.expression.index):
                raise InputError("The held-out samples need the compendium's genes, in its order.")
            finite_values(self.held_out, "table of held-out samples")
            columns += list(self.held_out.columns)
        require_unique(columns, "sample names")
        _require_known(self.samples.index, pd.Index(columns), "There is no expression for")

    def _check_annotations(self) -> None:
        experiments = self.annotations.experiments
        require_unique(self.samples.index, "annotated samples")
        require_unique(experiments.index, "experiments")
        used = pd.Index([key for keys in experiments_of(self.samples) for key in keys]).unique()
        _require_known(used, experiments.index, "The table of experiments lacks")
        if odd := [url for url in experiments["url"] if not re.match(WEB_ADDRESS, url)]:
            raise InputError(f"An experiment's url must start with https://, unlike {odd[0]}.")
        factors = pd.Index(self.manifest.compendium.factors)
        _require_known(factors, self.samples.columns, "The samples have no column for the factor")
        if example := self.manifest.example:
            named = pd.Index([*example.control, *example.treatment])
            _require_known(named, self.samples.index, "The example names the unknown sample")


def _require_known(names: pd.Index, known: pd.Index, complaint: str) -> None:
    if len(unknown := names[~names.isin(known)]):
        raise InputError(f"{complaint} {listing(unknown)}.")
