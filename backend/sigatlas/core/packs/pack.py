"""Reading a pack folder."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.gene_sets import GeneSets
from sigatlas.core.io.files import InputFile
from sigatlas.core.io.gmt import NamedSet, parse_gmt
from sigatlas.core.io.tables import read_frame
from sigatlas.core.packs.manifest import GeneSetSection, Manifest, ModelSection
from sigatlas.core.prepare.gene_names import GeneIndex
from sigatlas.core.signatures.model import Model

MANIFEST = "pack.toml"


@dataclass(frozen=True)
class Pack:
    """A pack's tables, each read when first used."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def manifest(self) -> Manifest:
        return Manifest.model_validate(tomllib.loads(self._text(MANIFEST)))

    @cached_property
    def genes(self) -> pd.DataFrame:
        """By locus tag: `symbol`, `entrez_id`, `aliases`, `description`, `operon`, `obsolete`.

        `probe_ids` and `orthologs` (tags in other strains) are optional.
        """
        return self._text_table("genes.tsv")

    @cached_property
    def gene_index(self) -> GeneIndex:
        return GeneIndex(self.genes, self.manifest.organism.common_name)

    @cached_property
    def experiments(self) -> pd.DataFrame:
        """By the key that samples use: `accession`, `name`, `description` and `url`."""
        return self._text_table("experiments.tsv")

    @cached_property
    def samples(self) -> pd.DataFrame:
        """By sample name: `experiment`, `condition`, then one column an annotation."""
        return self._text_table("samples.tsv")

    @cached_property
    def expression(self) -> pd.DataFrame:
        """The compendium: log2 expression, gene by sample."""
        return self._matrix("expression.tsv.gz")

    def weights(self, section: ModelSection) -> pd.DataFrame:
        return self._matrix(section.file)

    def gene_sets(self, section: GeneSetSection) -> list[NamedSet]:
        return parse_gmt(self._text(section.file))

    def model(self, slug: str | None = None) -> Model:
        """The named model, or the pack's first, with the pack's gene sets."""
        sections = {section.slug: section for section in self.manifest.models}
        if slug is not None and slug not in sections:
            raise InputError(f"The {self.name} pack has no model {slug}: try {listing(sections)}.")
        weights = self.weights(sections[slug or next(iter(sections))])
        collections = [
            GeneSets.from_mapping(
                {found.name: found.genes for found in self.gene_sets(section)},
                weights.index,
                collection=section.title,
                max_size=section.max_size,
            )
            for section in self.manifest.gene_sets
        ]
        gene_sets = GeneSets.join(collections, weights.index)
        return Model.from_frames(
            weights, self.expression, gene_sets=gene_sets, gene_index=self.gene_index
        )

    def _text(self, file: str) -> str:
        return (self.folder / file).read_text(encoding="utf-8-sig")

    def _text_table(self, file: str) -> pd.DataFrame:
        return pd.read_table(self.folder / file, index_col=0, dtype=str, keep_default_na=False)

    def _matrix(self, file: str) -> pd.DataFrame:
        return pd.read_table(self.folder / file, index_col=0, converters={0: str}).astype(float)


def built_in_packs() -> list[Pack]:
    package = Path(__file__).parents[2]
    # A wheel carries the folder inside the package; a checkout keeps it at the top.
    fixtures = package / "fixtures"
    if not fixtures.is_dir():
        fixtures = package.parents[1] / "fixtures"
    return [Pack(manifest.parent) for manifest in sorted(fixtures.glob(f"*/{MANIFEST}"))]


def load_pack(name: str) -> Pack:
    """Open a built-in pack.

    >>> load_pack("ecoli").expression.shape
    (3923, 278)
    """
    packs = {pack.name: pack for pack in built_in_packs()}
    if name not in packs:
        raise InputError(f"There is no built-in pack named {name}: try {listing(packs)}.")
    return packs[name]


def find_model(slug: str = "") -> Model:
    """The model with this slug in any pack or, without one, the first."""
    packs = {section.slug: pack for pack in built_in_packs() for section in pack.manifest.models}
    slug = slug or next(iter(packs))
    if slug not in packs:
        raise InputError(f"There is no model named {slug}: try {listing(packs)}.")
    return packs[slug].model(slug)


def model_from_files(weights: Path, compendium: Path) -> Model:
    return Model.from_frames(*(read_frame(InputFile.at(path)) for path in (weights, compendium)))
