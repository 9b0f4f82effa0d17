"""Installing a pack: all or nothing, and safe to repeat."""

import hashlib
import json
from collections.abc import Iterator

import numpy as np
import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.packs.annotations import experiments_of
from sigatlas.core.packs.pack import AnyPack, Pack
from sigatlas.core.packs.registry import built_in_packs
from sigatlas.core.progress import Progress, ignore_progress, part_of
from sigatlas.server import storage
from sigatlas.server.catalog import models
from sigatlas.server.catalog.loading import load, load_compendium
from sigatlas.server.catalog.new_models import NewModel
from sigatlas.server.library.models import Library
from sigatlas.server.packs.export import export
from sigatlas.server.packs.libraries import add_library
from sigatlas.server.packs.merging import Report, merge_library, merge_model
from sigatlas.server.packs.rows import add_missing_studies, add_organisms


class Installation:
    """Making one does the sums and changes nothing. `commit` then writes the rows and files."""

    def __init__(self, pack: AnyPack, progress: Progress = ignore_progress) -> None:
        self.pack, self._models = pack, {}
        if isinstance(pack, Pack):
            for done, section in enumerate(pack.manifest.models):
                progress(done / len(pack.weights) / 2, f"Naming and scoring {section.title}")
                labels = pack.labels.get(section.slug)
                self._models[section] = NewModel.of(pack.model(section.slug), labels)
        self._libraries = pack.all_libraries(part_of(progress, 0.5, 1))

    def commit(self) -> Report:
        """An installed pack gains what it lacks, and keeps what it has."""
        pack = self.pack
        with storage.transaction() as files:
            row, _ = models.Pack.objects.select_for_update().get_or_create(name=pack.name)
            self._require_free_slugs(row)
            report = Report(is_first=not row.organisms.exists())
            if not report.is_first:
                self._require_same(row)
            else:
                row.checksum, row.notices = _checksum(pack), pack.notices
                row.save()
                add_organisms(pack, row, files)
            self._add_models(row, files, report)
            self._add_libraries(row, files, report)
            report.added += [f"Added the study {own}." for own in add_missing_studies(pack, row)]
            return report

    def _add_models(self, row: models.Pack, files: storage.NewFiles, report: Report) -> None:
        for section, new in self._models.items():
            assert row.compendium
            assert isinstance(self.pack, Pack)
            if present := row.compendium.mlmodels.filter(slug=section.slug).first():
                merge_model(present, section.title, self.pack.labels.get(section.slug), report)
            else:
                new.save(row.compendium, files, **section.model_dump(exclude={"file", "labels"}))
                report.added.append(f"Added the model {section.title}.")

    def _add_libraries(self, row: models.Pack, files: storage.NewFiles, report: Report) -> None:
        for section, library in self._libraries.items():
            if present := row.libraries.filter(slug=section.slug).first():
                merge_library(present, section.title, library, report)
            else:
                add_library(row, section, library, files)
                report.added.append(f"Added the library {section.title}.")

    def _require_free_slugs(self, row: models.Pack) -> None:
        pack, others = self.pack, models.Pack.objects.exclude(id=row.id)
        compendia = [pack.manifest.compendium.slug] if isinstance(pack, Pack) else []
        libraries = [section.slug for section in self._libraries]
        for kind, field, slugs in (
            ("organism", "organisms__slug", list(pack.gene_tables)),
            ("compendium", "organisms__compendia__slug", compendia),
            ("model", "organisms__compendia__mlmodels__slug", [own.slug for own in self._models]),
            ("library", "libraries__slug", libraries),
            ("study", "organisms__collections__studies__slug", list(pack.multi_omics)),
        ):
            for name, slug in others.filter(**{f"{field}__in": slugs}).values_list("name", field):
                raise InputError(f"The {name} pack already has the {kind} slug {slug}.")
        for library in Library.objects.filter(pack=None, slug__in=libraries):
            raise InputError(f"A user's library already has the slug {library.slug}.")

    def _require_same(self, row: models.Pack) -> None:
        """Stored analyses rest on what is installed, so it is never replaced."""
        pack, compendium = self.pack, row.compendium
        differing = (
            list(_differences(pack, compendium)) if isinstance(pack, Pack) and compendium else []
        )
        if row.checksum not in ("", _checksum(pack)):
            differing.append("its genes, gene sets or descriptions")
        for library in row.libraries.filter(slug__in=pack.libraries):
            given = pack.libraries[library.slug].contrasts[["up", "down"]].itertuples(name=None)
            if {*library.contrasts.values_list("key", "up", "down")} != {*given}:
                differing.append(f"the library {library.slug}")
        if differing:
            raise InputError(
                f"Another pack named {pack.name} is installed, which differs in "
                f"{listing(differing)}. Remove it first, or give this one another name and slugs."
            )


def install(pack: AnyPack, progress: Progress = ignore_progress) -> bool:
    """Whether anything was added."""
    return Installation(pack, progress).commit().has_changed


def pending_built_in_packs() -> Iterator[AnyPack]:
    """With just the models that are missing. A pack that was removed stays removed."""
    for name, folder in built_in_packs().items():
        row = models.Pack.objects.filter(name=name).first()
        if not folder.has_compendium:
            yield from [] if row else [folder.read_any()]
            continue
        if row and not (row.compendium and row.compendium.slug == folder.manifest.compendium.slug):
            continue
        present = models.MLModel.objects.values_list("slug", flat=True)
        missing = {section.slug for section in folder.manifest.models}.difference(present)
        studies = models.MultiOmicsStudy.objects.values_list("slug", flat=True)
        if missing or {own.slug for own in folder.manifest.multi_omics}.difference(studies):
            yield folder.read(models=missing)


def derive_missing_libraries() -> None:
    """For compendia that were installed without one."""
    for row in models.Pack.objects.filter(libraries=None, organisms__compendia__isnull=False):
        for section, library in export(row).all_libraries().items():
            with storage.transaction() as files:
                add_library(row, section, library, files)


def _differences(pack: Pack, compendium: models.Compendium) -> Iterator[str]:
    for mlmodel in compendium.mlmodels.filter(slug__in=pack.weights):
        if not _is_same(load(mlmodel).core.weights, pack.weights[mlmodel.slug]):
            yield f"the model {mlmodel.slug}"
    loaded = load_compendium(compendium)
    if not (_is_same(loaded.matrix, pack.expression) and _is_same(loaded.held_out, pack.held_out)):
        yield "its expression"


def _is_same(first: pd.DataFrame | None, second: pd.DataFrame | None) -> bool:
    if first is None or second is None:
        return first is second
    has_same_labels = first.index.equals(second.index) and first.columns.equals(second.columns)
    return has_same_labels and np.allclose(first, second, rtol=1e-9, atol=1e-9)


def _checksum(pack: AnyPack) -> str:
    """Of all but its matrices, models and libraries, in a form that exporting does not change."""

    def cells(table: pd.DataFrame) -> list[tuple[str, str, str]]:
        rows = table.to_dict("index").items()
        return sorted((str(r), str(c), text) for r, row in rows for c, text in row.items() if text)

    contents: list[object] = [cells(genes) for genes in pack.gene_tables.values()]
    if isinstance(pack, Pack):
        contents = [
            pack.manifest.model_dump(include={"organism", "compendium", "example"}),
            *contents,
            cells(pack.samples.drop(columns="experiment").assign(summary=pack.summaries)),
            [sorted(keys) for keys in experiments_of(pack.samples)],
            cells(pack.annotations.experiments),
        ]
    if isinstance(pack, Pack) or pack.gene_sets:
        sets = pack.gene_sets.items()
        contents.append({t: sorted((s.name, sorted(s.genes)) for s in own) for t, own in sets})
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()
