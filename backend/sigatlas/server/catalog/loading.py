"""Compendia and models with their matrices in memory, and the way from names back to rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd
from django.db.models import QuerySet

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.signatures.model import Model
from sigatlas.server import storage
from sigatlas.server.access.privacy import visible
from sigatlas.server.catalog import models

MODELS_KEPT_IN_MEMORY = 8
COMPENDIA_KEPT_IN_MEMORY = 8
ORGANISMS_KEPT_IN_MEMORY = 32


@dataclass(frozen=True)
class LoadedOrganism:
    """Each part is read when first used, then kept."""

    row: models.Organism

    @cached_property
    def genes(self) -> pd.DataFrame:
        """By locus tag, with the row id as `gene`."""
        columns = ["id", "systematic_name", "standard_name", "description", "operon"]
        table = _table(self.row.genes.all(), columns)
        return table.rename(columns={"id": "gene"}).set_index(table["systematic_name"].rename(None))

    @cached_property
    def symbols(self) -> dict[str, str]:
        """What to call each locus tag: its symbol, if it has one."""
        return {str(tag): str(symbol or tag) for tag, symbol in self.genes["standard_name"].items()}

    @cached_property
    def gene_index(self) -> GeneIndex:
        return GeneIndex(gene_table(self.row), self.row.common_name)


@dataclass(frozen=True)
class LoadedCompendium:
    row: models.Compendium

    @cached_property
    def _tables(self) -> dict[str, pd.DataFrame]:
        return storage.load(self.row.expression_file)

    @property
    def matrix(self) -> pd.DataFrame:
        """What models learn from, and what sets each gene's range."""
        return self._tables["matrix"]

    @property
    def held_out(self) -> pd.DataFrame | None:
        return self._tables.get("held_out")

    @property
    def probe_target(self) -> Floats | None:
        table = self._tables.get("probe_target")
        return None if table is None else table.to_numpy()[:, 0]

    @cached_property
    def expression(self) -> pd.DataFrame:
        """Of the samples that can be compared."""
        if self.matrix.columns.equals(self.samples.index):
            return self.matrix
        return pd.concat([self.matrix, self.held_out], axis=1)[self.samples.index]

    @cached_property
    def samples(self) -> pd.DataFrame:
        """By name, with the row id as `sample`."""
        table = _table(self.row.samples.all(), ["id", "name", "condition", "summary"])
        return table.rename(columns={"id": "sample"}).set_index(table["name"].rename(None))

    @cached_property
    def organism(self) -> LoadedOrganism:
        return load_organism(self.row.organism)

    def model_of(self, weights: pd.DataFrame) -> Model:
        collections = self.row.organism.collections.all()
        gene_sets = [_gene_sets(collection, weights.index) for collection in collections]
        return Model.from_frames(
            weights,
            self.matrix,
            gene_sets=GeneSets.join(gene_sets, weights.index),
            gene_index=self.organism.gene_index,
            probe_target=self.probe_target,
        )


@dataclass(frozen=True)
class LoadedModel:
    row: models.MLModel
    compendium: LoadedCompendium

    @cached_property
    def core(self) -> Model:
        return self.compendium.model_of(storage.load(self.row.weights_file)["matrix"])

    @cached_property
    def activity(self) -> pd.DataFrame:
        return self.core.activity(self.compendium.expression)

    @cached_property
    def members(self) -> pd.DataFrame:
        return self.core.signatures.members()

    @property
    def signatures(self) -> pd.DataFrame:
        """By name, with the row id as `signature`. Not kept, because labels can be edited."""
        table = _table(self.row.signatures.all(), ["id", "name", "label", "size"])
        return table.rename(columns={"id": "signature"}).set_index(table["name"].rename(None))

    def signatures_of(self, genes: pd.Index) -> pd.Series:
        """For each gene, the ids of the signatures that hold it."""
        ids = self.signatures["signature"].to_dict()
        holders: dict[str, list[int]] = {gene: [] for gene in genes.tolist()}
        for name, gene in zip(
            self.members["signature"].tolist(), self.members["gene"].tolist(), strict=True
        ):
            if gene in holders:
                holders[gene].append(ids[name])
        return pd.Series(holders, dtype=object)

    def sample_names(self, samples: Sequence[models.Sample]) -> list[str]:
        """The samples' columns in the compendium; any from elsewhere are refused."""
        own = self.row.compendium
        if foreign := [sample for sample in samples if sample.compendium_id != own.id]:
            other = foreign[0].compendium
            names = listing(sample.name for sample in foreign if sample.compendium_id == other.id)
            if other.organism_id != own.organism_id:
                raise InputError(
                    f"These samples are from another organism, {other.organism.scientific_name}, "
                    f"and the model is for {own.organism.scientific_name}: {names}."
                )
            raise InputError(f"These samples are not in the model's compendium: {names}.")
        return [sample.name for sample in samples]

    def signature_names(self, signatures: Iterable[models.Signature]) -> list[str]:
        if foreign := [row.id for row in signatures if row.mlmodel_id != self.row.id]:
            raise InputError(f"These signatures belong to another model: {listing(foreign)}.")
        return [row.name for row in signatures]


def load(mlmodel: models.MLModel) -> LoadedModel:
    return _load(mlmodel.weights_file)


def load_compendium(compendium: models.Compendium) -> LoadedCompendium:
    return _load_compendium(compendium.expression_file)


def load_organism(organism: models.Organism) -> LoadedOrganism:
    return _load_organism(organism.id, organism.slug, organism.pack.checksum)


def load_organisms() -> dict[str, LoadedOrganism]:
    """By slug."""
    return {own.slug: load_organism(own) for own in models.Organism.objects.select_related("pack")}


@lru_cache(maxsize=ORGANISMS_KEPT_IN_MEMORY)
def _load_organism(id_: int, slug: str, checksum: str) -> LoadedOrganism:
    return LoadedOrganism(models.Organism.objects.get(id=id_))


# A file's name is never used twice, unlike a row id, so an entry cannot go stale.
@lru_cache(maxsize=MODELS_KEPT_IN_MEMORY)
def _load(weights_file: str) -> LoadedModel:
    rows = models.MLModel.objects.select_related("compendium__organism")
    row = rows.get(weights_file=weights_file)
    return LoadedModel(row, load_compendium(row.compendium))


@lru_cache(maxsize=COMPENDIA_KEPT_IN_MEMORY)
def _load_compendium(expression_file: str) -> LoadedCompendium:
    rows = models.Compendium.objects.select_related("organism")
    return LoadedCompendium(rows.get(expression_file=expression_file))


def best_models() -> list[models.MLModel]:
    """The best-scoring model of each organism."""
    best: dict[int, models.MLModel] = {}
    for mlmodel in visible(models.MLModel.objects.select_related("compendium")):
        best.setdefault(mlmodel.compendium.organism_id, mlmodel)
    return list(best.values())


def gene_table(organism: models.Organism) -> pd.DataFrame:
    """As a pack has it."""
    texts = ["aliases", "probe_ids", "description", "operon", "orthologs"]
    rows = organism.genes.values_list(
        "systematic_name", "standard_name", "entrez_id", "obsolete", *texts
    )
    cells = [
        (tag, symbol, str(entrez_id or ""), "yes" if obsolete else "", *others)
        for tag, symbol, entrez_id, obsolete, *others in rows
    ]
    columns = ["gene", "symbol", "entrez_id", "obsolete", *texts]
    return pd.DataFrame(cells, columns=columns).set_index("gene")


def annotation_table(samples: QuerySet[models.Sample]) -> pd.DataFrame:
    """Sample by annotation, with "" where a sample has no value."""
    rows: dict[str, dict[str, str]] = {name: {} for name in samples.values_list("name", flat=True)}
    cells = models.Annotation.objects.filter(sample__in=samples)
    for sample, name, value in cells.values_list("sample__name", "name", "value"):
        rows[sample][name] = value
    return pd.DataFrame(list(rows.values()), index=pd.Index(rows, name="sample")).fillna("")


def set_members(collection: models.GeneSetCollection) -> dict[str, list[str]]:
    members = defaultdict(list)
    for name, gene in collection.sets.values_list("name", "genes__systematic_name"):
        members[name].append(gene)
    return members


def named_sets(collection: models.GeneSetCollection) -> list[NamedSet]:
    members = set_members(collection)
    return [NamedSet(s.name, s.description, tuple(members[s.name])) for s in collection.sets.all()]


def study_levels(study: models.MultiOmicsStudy) -> dict[str, pd.Series]:
    return {
        name: pd.Series(dict.fromkeys(others, 0.0) | dict.fromkeys(responding, 1.0))
        for name, responding, others in study.levels
    }


def _table(rows: QuerySet[Any], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(list(rows.values_list(*columns)), columns=columns)


def _gene_sets(collection: models.GeneSetCollection, genes: pd.Index) -> GeneSets:
    return GeneSets.from_mapping(
        set_members(collection), genes, collection=collection.title, max_size=collection.max_size
    )
