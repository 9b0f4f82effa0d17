"""The packs that SigAtlas knows by name."""

import pkgutil
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.packs.downloads import Source, fetch_all
from sigatlas.core.packs.folder import PackFolder, opened
from sigatlas.core.packs.manifest import MANIFEST, Manifest
from sigatlas.core.packs.pack import Pack
from sigatlas.core.packs.summary import Licence, PackSummary
from sigatlas.core.paths import data_folder, fixtures_folder
from sigatlas.core.progress import Progress, ignore_progress, part_of
from sigatlas.core.search.library import Library

_FIRST_PACKS = ("ecoli", "bsubtilis", "saureus")


@dataclass(frozen=True)
class Recipe:
    """A pack that is put together from public files, by the `recipes` module of its name."""

    manifest: Manifest
    sources: dict[str, Source]

    def read(self, mirror: str = "", progress: Progress = ignore_progress) -> Pack:
        cache = data_folder() / "downloads"
        files = fetch_all(self.sources, cache, mirror, part_of(progress, 0, 0.3))
        build = pkgutil.resolve_name(f"{__package__}.recipes.{self.manifest.name}:build")
        pack: Pack = build(self, files, part_of(progress, 0.3, 1))
        return pack

    @property
    def summary(self) -> PackSummary:
        files = [Licence(s.content, s.repository, s.licence, s.url) for s in self.sources.values()]
        files = list({file.content: file for file in files}.values())
        # Those that a user has to think about come first.
        files.sort(key=lambda file: ("-NC" not in file.licence, "none stated" not in file.licence))
        return replace(PackSummary.of(self.manifest, "download"), licences=files)

    @property
    def notice(self) -> str:
        lines = (f"- {s.content} ({s.licence}): {s.url}" for s in self.sources.values())
        return f"# Sources of the {self.manifest.name} pack\n\n" + "\n".join(lines) + "\n"


def built_in_packs() -> dict[str, PackFolder]:
    """In the order in which a new server numbers them."""
    fixtures = fixtures_folder()
    names = sorted(manifest.parent.name for manifest in fixtures.glob(f"*/{MANIFEST}"))
    return {name: PackFolder(fixtures / name) for name in sorted(names, key=_position)}


def _position(name: str) -> int:
    return _FIRST_PACKS.index(name) if name in _FIRST_PACKS else len(_FIRST_PACKS)


def recipes() -> dict[str, Recipe]:
    found = {}
    for path in sorted((Path(__file__).parent / "recipes").glob("*.toml")):
        contents = tomllib.loads(path.read_text(encoding="utf-8"))
        sources = dict(own for entry in contents.pop("sources").items() for own in _sources(*entry))
        found[path.stem] = Recipe(Manifest.model_validate(contents), sources)
    return found


def known_manifests() -> dict[str, Manifest]:
    """Of the packs that are built in or can be downloaded, by name."""
    return {name: known.manifest for name, known in (built_in_packs() | recipes()).items()}


def _sources(key: str, entry: dict[str, Any]) -> Iterator[tuple[str, Source]]:
    """An entry with `files` is a folder, and has their checksums by their paths within it."""
    if not (files := entry.pop("files", None)):
        yield key, Source(**entry)
    for name, checksum in (files or {}).items():
        yield name, Source(**entry | {"path": f"{entry['path']}/{name}", "checksum": checksum})


def load_pack(
    name: Path | str, *, mirror: Path | str = "", progress: Progress = ignore_progress
) -> Pack:
    """Open a built-in pack, a pack's folder or zip file, or a pack that has to be downloaded.

    >>> load_pack("ecoli").expression.shape
    (3923, 278)
    """
    if name in built_in_packs():
        return built_in_packs()[str(name)].read(progress=progress)
    if name in recipes():
        return recipes()[str(name)].read(str(mirror), progress)
    with opened(existing_path(name)) as folder:
        return folder.read(progress=progress)


def load_library(
    name: Path | str, *, mirror: Path | str = "", progress: Progress = ignore_progress
) -> Library:
    """All the contrasts of a pack, as `load_pack` finds it, with their background scored.

    To search several together, `Library.join` them and call `with_background`.
    """
    pack = load_pack(name, mirror=mirror, progress=part_of(progress, 0, 0.5))
    if not (pack.manifest.compendium or any(map(len, pack.libraries.values()))):
        raise InputError(f"The {pack.name} pack has no contrasts.")
    library = Library.join(list(pack.all_libraries(part_of(progress, 0.5, 0.6)).values()))
    genes = {
        own.slug: GeneIndex(pack.gene_tables[own.slug], own.common_name)
        for own in pack.manifest.organisms
    }
    return replace(library, organisms=genes).with_background(progress=part_of(progress, 0.6, 1))


def existing_path(name: Path | str) -> Path:
    if not (name and Path(name).exists()):
        known = listing([*built_in_packs(), *recipes()])
        raise InputError(f"There is no pack or folder named {name}: try {known}.")
    return Path(name)
