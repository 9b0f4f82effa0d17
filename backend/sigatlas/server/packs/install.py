"""Installing a pack: all or nothing, and safe to repeat."""

import hashlib
import json
from collections.abc import Iterator

import numpy as np
import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.packs.annotations import experiments_of
from sigatlas.core.packs.pack import Pack
from sigatlas.core.packs.registry import built_in_packs
from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.server import storage
from sigatlas.server.catalog import models
from sigatlas.server.catalog.loading import load, load_compendium
from sigatlas.server.catalog.new_models import NewModel
from sigatlas.server.packs.rows import add_organism


class Installation:
    """Making one does the sums and changes nothing. `commit` then writes the rows and files."""

    def __init__(self, pack: Pack, progress: Progress = ignore_progress) -> None:
        self.pack, self._models = pack, {}
        for done, section in enumerate(pack.manifest.models):
            progress(done / len(pack.weights), f"Naming and scoring {section.title}")
            labels = pack.labels.get(section.slug)
            self._models[section] = NewModel.of(pack.model(section.slug), labels)

    def commit(self) -> bool:
        """Whether anything was added. An installed pack gains the models that it lacks."""
        pack = self.pack
        with storage.transaction() as files:
            row, _ = models.Pack.objects.select_for_update().get_or_create(name=pack.name)
            self._require_free_slugs(row)
            if compendium := row.compendium:
                self._require_same(row, compendium)
            else:
                row.checksum, row.notices = _checksum(pack), pack.notices
                row.save()
                compendium = add_organism(pack, row, files)
            present = set(compendium.mlmodels.values_list("slug", flat=True))
            missing = [section for section in self._models if section.slug not in present]
            for section in missing:
                details = section.model_dump(exclude={"file", "labels"})
                self._models[section].save(compendium, files, **details)
        return bool(missing)

    def _require_free_slugs(self, row: models.Pack) -> None:
        manifest, others = self.pack.manifest, models.Pack.objects.exclude(id=row.id)
        for kind, field, slugs in (
            ("organism", "organisms__slug", [manifest.organism.slug]),
            ("compendium", "organisms__compendia__slug", [manifest.compendium.slug]),
            ("model", "organisms__compendia__mlmodels__slug", list(self.pack.weights)),
        ):
            for name, slug in others.filter(**{f"{field}__in": slugs}).values_list("name", field):
                raise InputError(f"The {name} pack already has the {kind} slug {slug}.")

    def _require_same(self, row: models.Pack, compendium: models.Compendium) -> None:
        """Stored analyses rest on what is installed, so it is never replaced."""
        pack, loaded = self.pack, load_compendium(compendium)
        differing = [
            f"the model {mlmodel.slug}"
            for mlmodel in compendium.mlmodels.filter(slug__in=pack.weights)
            if not _is_same(load(mlmodel).core.weights, pack.weights[mlmodel.slug])
        ]
        if not (
            _is_same(loaded.matrix, pack.expression) and _is_same(loaded.held_out, pack.held_out)
        ):
            differing.append("its expression")
        if row.checksum not in ("", _checksum(pack)):
            differing.append("its genes, gene sets or descriptions")
        if differing:
            raise InputError(
                f"Another pack named {pack.name} is installed, which differs in "
                f"{listing(differing)}. Remove it first, or give this one another name and slugs."
            )


def install(pack: Pack, progress: Progress = ignore_progress) -> bool:
    return Installation(pack, progress).commit()


def pending_built_in_packs() -> Iterator[Pack]:
    """With just the models that are missing. A pack that was removed stays removed."""
    for name, folder in built_in_packs().items():
        row = models.Pack.objects.filter(name=name).first()
        if row and not (row.compendium and row.compendium.slug == folder.manifest.compendium.slug):
            continue
        present = models.MLModel.objects.values_list("slug", flat=True)
        if missing := {section.slug for section in folder.manifest.models}.difference(present):
            yield folder.read(models=missing)


def _is_same(first: pd.DataFrame | None, second: pd.DataFrame | None) -> bool:
    if first is None or second is None:
        return first is second
    has_same_labels = first.index.equals(second.index) and first.columns.equals(second.columns)
    return has_same_labels and np.allclose(first, second, rtol=1e-9, atol=1e-9)


def _checksum(pack: Pack) -> str:
    """Of all but its matrices and models, in a form that exporting does not change."""

    def cells(table: pd.DataFrame) -> list[tuple[str, str, str]]:
        rows = table.to_dict("index").items()
        return sorted((str(r), str(c), text) for r, row in rows for c, text in row.items() if text)

    contents = [
        pack.manifest.model_dump(include={"organism", "compendium", "example"}),
        cells(pack.genes),
        cells(pack.samples.drop(columns="experiment").assign(summary=pack.summaries)),
        [sorted(keys) for keys in experiments_of(pack.samples)],
        cells(pack.annotations.experiments),
        {t: sorted((s.name, sorted(s.genes)) for s in own) for t, own in pack.gene_sets.items()},
    ]
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()
