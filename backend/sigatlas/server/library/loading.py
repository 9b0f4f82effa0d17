"""The libraries that the viewer sees as one core library, with contrasts named by row id."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations
from uuid import UUID

import pandas as pd
from django.db.models import QuerySet

from sigatlas.core.search.background import no_background
from sigatlas.core.search.index import ContrastIndex
from sigatlas.core.search.library import DETAILS, ORTHOLOG_COLUMNS, TAG_COLUMNS, Library
from sigatlas.core.search.orthologs import links_within_a_species
from sigatlas.server import storage
from sigatlas.server.access.privacy import owned, visible
from sigatlas.server.catalog.loading import LoadedOrganism, gene_table, load_organisms
from sigatlas.server.library import concepts, models

MOST_PAIRS_WHILE_WAITING = 300_000
VIEWS_KEPT_IN_MEMORY = 6


@dataclass(frozen=True, eq=False)
class LoadedLibraries:
    core: Library
    concept_ids: dict[str, int]
    organisms: dict[str, LoadedOrganism]
    dataset_names: dict[str, str]
    """By contrast, for those in the viewer's own libraries that came from a dataset."""

    @cached_property
    def missing_pairs(self) -> int:
        missing = int((~self.core.names.isin(self.core.background.index)).sum())
        return missing * len(self.core) - missing * (missing + 1) // 2

    @cached_property
    def searchable(self) -> Library:
        """A small gap in the background is filled here, so results do not hang on its job."""
        is_small = 0 < self.missing_pairs <= MOST_PAIRS_WHILE_WAITING
        return self.core.with_background() if is_small else self.core

    @cached_property
    def rows(self) -> pd.DataFrame:
        """By contrast, the columns that tables of results show."""
        table = self.core.details[["key", "library", "library_title"]].join(self.core.contrasts)
        organisms = {slug: own.row for slug, own in self.organisms.items()}
        names: dict[str, list[str]] = {name: [] for name in table.index.tolist()}
        for contrast, concept in self.core.tags[["contrast", "concept"]].to_numpy():
            names[contrast].append(self.core.ontology[concept].name)
        return table.assign(
            contrast=table.index,
            study_key=table["study"],
            study=pd.Series(self.dataset_names, dtype=str)
            .reindex(table.index)
            .fillna(table["study"]),
            organism=table["organism"].map({slug: own.id for slug, own in organisms.items()}),
            organism_name=table["organism"].map(
                {s: own.common_name for s, own in organisms.items()}
            ),
            tags=pd.Series(names, dtype=object),
        ).rename_axis(None)


def load_libraries() -> LoadedLibraries:
    while True:
        token = models.Revision.current().token
        ids = frozenset(visible(models.Library.objects.all()).values_list("id", flat=True))
        mine = frozenset(owned(models.Library.objects.all()).values_list("id", flat=True))
        try:
            return _load(token, ids, mine)
        except (FileNotFoundError, ValueError):
            # Rows and files that were read on both sides of a change do not fit together.
            if models.Revision.current().token == token:
                raise


@lru_cache(maxsize=VIEWS_KEPT_IN_MEMORY)
def _load(token: UUID, ids: frozenset[UUID], mine: frozenset[UUID]) -> LoadedLibraries:
    libraries = models.Library.objects.filter(id__in=ids).defer("excluded")
    organisms = load_organisms()
    library, concept_ids = as_core(libraries, organisms)
    saved = models.Contrast.objects.filter(library__in=mine).exclude(dataset_name="")
    names = {str(contrast): name for contrast, name in saved.values_list("id", "dataset_name")}
    return LoadedLibraries(library, concept_ids, organisms, names)


def as_core(
    libraries: QuerySet[models.Library], organisms: dict[str, LoadedOrganism]
) -> tuple[Library, dict[str, int]]:
    """With the row ids of its concepts. The `organisms` that are one species are linked."""
    shelves = models.Shelf.objects.filter(library__in=libraries)
    indexes = [ContrastIndex.open(storage.path(shelf.file)) for shelf in shelves]
    columns = ["id", "key", "library", "library__title", *DETAILS]
    rows = models.Contrast.objects.filter(library__in=libraries).order_by().values_list(*columns)
    details = pd.DataFrame(list(rows), columns=[name.replace("__", "_") for name in columns])
    users_own = [own.id for own in libraries if not own.pack_id]
    details["circle"] = details["library"].where(details["library"].isin(users_own), "")
    tags = models.Tag.objects.filter(contrast__library__in=libraries)
    table = pd.DataFrame(
        list(tags.values_list("contrast", "concept__key", "is_automatic")), columns=TAG_COLUMNS
    )
    ontology, concept_ids = concepts.with_ancestors(
        models.Concept.objects.filter(id__in=tags.values("concept"))
    )
    stored = [
        storage.load(own.orthologs_file)["orthologs"] for own in libraries if own.orthologs_file
    ]
    orthologs = pd.concat([pd.DataFrame(columns=ORTHOLOG_COLUMNS, dtype=str), *stored])
    links = _links(organisms, {index.organism for index in indexes}, orthologs)
    background = models.Revision.current().background_file
    library = Library(
        indexes,
        details.astype(str).set_index("id"),
        table.astype({"contrast": str, "concept": str, "is_automatic": bool}),
        ontology,
        pd.concat([orthologs, *links], ignore_index=True),
        background=storage.load(background)["background"] if background else no_background(),
    )
    return library, concept_ids


def _links(
    organisms: dict[str, LoadedOrganism], shelved: set[str], orthologs: pd.DataFrame
) -> Iterator[pd.DataFrame]:
    for own, other in permutations(organisms.values(), 2):
        if other.row.slug in shelved and own.row.is_same_species(other.row):
            yield links_within_a_species(
                own.row.slug, gene_table(own.row), other.row.slug, other.gene_index, orthologs
            )
