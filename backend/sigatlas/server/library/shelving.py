"""Putting contrasts into a library, and taking them out."""

import uuid
from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

import pandas as pd
from django.db import transaction
from django.db.models import Max, QuerySet

from sigatlas.core.search.index import ContrastIndex
from sigatlas.core.search.library import DETAILS, Library
from sigatlas.server import storage
from sigatlas.server.catalog.models import Organism
from sigatlas.server.library import background, concepts, models


def add(
    row: models.Library,
    library: Library,
    files: storage.NewFiles,
    replacing: Mapping[str, uuid.UUID] = MappingProxyType({}),
    readings: Mapping[str, str] = MappingProxyType({}),
) -> list[models.Contrast]:
    """Within a transaction. The contrasts can be searched as soon as it commits.

    `replacing` has, by key, the ids of the library's contrasts that are to be overwritten.
    `readings` says, by key, how the tables of imported ones were read.
    """
    models.Revision.renewed()
    organisms = Organism.objects.in_bulk(field_name="slug")
    first = row.contrasts.aggregate(last=Max("position", default=0))["last"] + 1
    contrasts = {
        name: models.Contrast(
            id=replacing.get(name) or uuid.uuid4(),
            library=row,
            key=name,
            position=position,
            reading=readings.get(name, ""),
            organism=organisms[about["organism"]],
            **{key: about[key] for key in (*DETAILS, "is_directed", "up", "down", "measured")},
        ).refreshed()
        for position, (name, about) in enumerate(
            zip(library.names, library.contrasts.to_dict("records"), strict=True), first
        )
    }
    fields = [field.name for field in models.Contrast._meta.fields if not field.primary_key]
    models.Contrast.objects.bulk_create(
        contrasts.values(), update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )
    for index in library.indexes:
        index = replace(index, names=pd.Index([str(contrasts[name].id) for name in index.names]))
        shelf, is_new = row.shelves.get_or_create(organism=organisms[index.organism])
        if not is_new:
            stored = _opened(shelf)
            if replacing:
                stored = stored.subset(stored.names[~stored.names.isin(index.names)])
            index = stored.extended(index) if len(stored) else index
        _rewrite(shelf, index, files)
    ids = concepts.store(library.ontology)
    models.Tag.objects.bulk_create(
        models.Tag(contrast=contrasts[name], concept_id=ids[key], is_automatic=is_automatic)
        for name, key, is_automatic in library.tags.to_numpy()
    )
    if len(library.orthologs):
        row.orthologs_file = files.save("libraries", {"orthologs": library.orthologs}).name
    row.refresh_from_db(fields=["excluded"])
    row.excluded += [own for own in library.excluded.to_numpy().tolist() if own not in row.excluded]
    row.save(update_fields=["excluded", "orthologs_file"])
    background.request_update()
    return list(contrasts.values())


def delete_contrasts(contrasts: QuerySet[models.Contrast]) -> None:
    with storage.transaction() as files:
        models.Revision.renewed()
        for library, organism in set(contrasts.values_list("library", "organism")):
            shelf = models.Shelf.objects.get(library=library, organism=organism)
            index, gone = (
                _opened(shelf),
                [str(own) for own in contrasts.values_list("id", flat=True)],
            )
            _rewrite(shelf, index.subset(index.names[~index.names.isin(gone)]), files)
        contrasts.delete()
        background.request_update()


@transaction.atomic
def delete_libraries(libraries: QuerySet[models.Library]) -> None:
    models.Revision.renewed()
    shelves = models.Shelf.objects.filter(library__in=libraries)
    storage.discard(*shelves.values_list("file", flat=True))
    storage.discard(*libraries.values_list("orthologs_file", flat=True))
    libraries.delete()
    background.request_update()


def _opened(shelf: models.Shelf) -> ContrastIndex:
    return ContrastIndex.open(storage.path(shelf.file))


def _rewrite(shelf: models.Shelf, index: ContrastIndex, files: storage.NewFiles) -> None:
    storage.discard(shelf.file)
    if len(index):
        shelf.file = files.save_bytes("libraries", index.chunks()).name
        shelf.save()
    else:
        shelf.delete()
