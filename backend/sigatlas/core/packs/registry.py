"""The packs that SigAtlas knows by name."""

import pkgutil
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from sigatlas.core.errors import InputError, listing
from sigatlas.core.packs.downloads import Source, fetch_all
from sigatlas.core.packs.folder import PackFolder, opened
from sigatlas.core.packs.manifest import MANIFEST, Manifest
from sigatlas.core.packs.pack import Pack
from sigatlas.core.packs.summary import Licence, PackSummary
from sigatlas.core.paths import data_folder
from sigatlas.core.progress import Progress, ignore_progress, part_of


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
        # Those that a user has to think about come first.
        files.sort(key=lambda file: not file.licence.startswith("none stated"))
        return replace(PackSummary.of(self.manifest, "download"), licences=files)

    @property
    def notice(self) -> str:
        lines = (f"- {s.content} ({s.licence}): {s.url}" for s in self.sources.values())
        return f"# Sources of the {self.manifest.name} pack\n\n" + "\n".join(lines) + "\n"


def built_in_packs() -> dict[str, PackFolder]:
    """The one that a newcomer should see first leads."""
    package = Path(__file__).parents[2]
    # A wheel carries the folder inside the package; a checkout keeps it at the top.
    fixtures = package / "fixtures"
    if not fixtures.is_dir():
        fixtures = package.parents[1] / "fixtures"
    names = sorted(manifest.parent.name for manifest in fixtures.glob(f"*/{MANIFEST}"))
    return {name: PackFolder(fixtures / name) for name in sorted(names, key="ecoli".__ne__)}


def recipes() -> dict[str, Recipe]:
    found = {}
    for path in sorted((Path(__file__).parent / "recipes").glob("*.toml")):
        contents = tomllib.loads(path.read_text(encoding="utf-8"))
        sources = {key: Source(**source) for key, source in contents.pop("sources").items()}
        found[path.stem] = Recipe(Manifest(**contents), sources)
    return found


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


def existing_path(name: Path | str) -> Path:
    if not (name and Path(name).exists()):
        known = listing([*built_in_packs(), *recipes()])
        raise InputError(f"There is no pack or folder named {name}: try {known}.")
    return Path(name)
