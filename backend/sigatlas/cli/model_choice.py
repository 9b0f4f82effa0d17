"""What `sigatlas analyze` can use: the installed organisms, and the built-in ones."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Protocol

from sigatlas.cli.database import catch_up_on_background, has_database, open_database_as
from sigatlas.core.errors import InputError, listing
from sigatlas.core.expression.reading.upload import Upload
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.packs.folder import PackFolder
from sigatlas.core.packs.pack import Pack
from sigatlas.core.packs.registry import built_in_packs
from sigatlas.core.progress import ignore_progress
from sigatlas.core.search.library import Library
from sigatlas.core.signatures.model import Model

if TYPE_CHECKING:
    from sigatlas.server.catalog.models import Compendium


class Organism(Protocol):
    """Each part is read only when it is asked for."""

    def slug(self) -> str: ...

    def gene_index(self) -> GeneIndex: ...

    def model_slugs(self) -> list[str]:
        """The best first."""

    def model(self, slug: str) -> Model: ...

    def library(self, model: str) -> Library: ...

    def collections(self, model: str) -> dict[str, list[NamedSet]]: ...


@dataclass(frozen=True)
class _BuiltIn:
    folder: PackFolder

    def slug(self) -> str:
        return self.folder.manifest.organism.slug

    def gene_index(self) -> GeneIndex:
        return self.folder.gene_index

    def model_slugs(self) -> list[str]:
        return [section.slug for section in self.folder.manifest.models]

    def model(self, slug: str) -> Model:
        return _pack(self.folder, slug).model()

    def library(self, model: str) -> Library:
        return _library(self.folder, model)

    def collections(self, model: str) -> dict[str, list[NamedSet]]:
        return _pack(self.folder, model).gene_sets


@cache
def _pack(folder: PackFolder, model: str) -> Pack:
    return folder.read(models=[model])


@cache
def _library(folder: PackFolder, model: str) -> Library:
    """Its own contrasts, and those of the packs that orthologs may link it to."""
    others = [own.read_any() for own in built_in_packs().values() if not own.has_compendium]
    packs = [_pack(folder, model), *others]
    return Library.join(
        [own for pack in packs for own in pack.all_libraries().values()]
    ).with_background()


@dataclass(frozen=True)
class _Installed:
    compendium: "Compendium"

    def slug(self) -> str:
        return self.compendium.organism.slug

    def gene_index(self) -> GeneIndex:
        from sigatlas.server.catalog.loading import load_organism

        return load_organism(self.compendium.organism).gene_index

    def model_slugs(self) -> list[str]:
        from sigatlas.server.access.privacy import visible

        return [own.slug for own in visible(self.compendium.mlmodels.all())]

    def model(self, slug: str) -> Model:
        from sigatlas.server.catalog.loading import load

        return load(self.compendium.mlmodels.get(slug=slug)).core

    def library(self, model: str) -> Library:
        from sigatlas.server.library.loading import load_libraries

        catch_up_on_background(ignore_progress)
        return load_libraries().searchable

    def collections(self, model: str) -> dict[str, list[NamedSet]]:
        from sigatlas.server.catalog.loading import named_sets

        return {own.title: named_sets(own) for own in self.compendium.organism.collections.all()}


def organisms(user: str) -> list[Organism]:
    by_pack: dict[str, Organism] = {
        name: _BuiltIn(folder) for name, folder in built_in_packs().items() if folder.has_compendium
    }
    if has_database():
        open_database_as(user)
        from sigatlas.server.catalog.models import Compendium

        by_pack |= {own.organism.pack.name: _Installed(own) for own in Compendium.objects.all()}
    elif user:
        raise InputError(f"There is no account named {user}, as there is no server's database.")
    return list(by_pack.values())


def choose(known: list[Organism], slug: str, upload: Upload) -> tuple[str, Organism]:
    """The named model or, without a name, the best one of the organism that the ids fit."""
    owners = {slug: organism for organism in known for slug in organism.model_slugs()}
    slug = slug or max(known, key=lambda own: upload.fit(own.gene_index())).model_slugs()[0]
    if slug not in owners:
        raise InputError(f"There is no model named {slug}: try {listing(owners, most=20)}.")
    return slug, owners[slug]
