"""The contents of a pack's `pack.toml`."""

from pydantic import BaseModel, ConfigDict

from sigatlas.core.gene_sets import MAX_SET_SIZE


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class OrganismSection(Section):
    slug: str
    taxonomy_id: int
    common_name: str
    scientific_name: str
    url_template: str = ""


class CompendiumSection(Section):
    slug: str
    title: str
    description: str = ""
    units: str = "log2 expression"
    credit: str = ""
    url: str = ""
    license: str = ""
    factors: tuple[str, ...] = ()
    """The annotations that tell conditions apart, most telling first."""


class ModelSection(Section):
    slug: str
    title: str
    file: str
    description: str = ""
    authors: str = ""
    journal: str = ""
    year: int | None = None
    url: str = ""
    license: str = ""
    references: str = ""
    affiliations: str = ""
    funders: str = ""


class GeneSetSection(Section):
    title: str
    file: str
    credit: str = ""
    license: str = ""
    max_size: int = MAX_SET_SIZE


class ExampleSection(Section):
    title: str
    description: str
    control: tuple[str, ...]
    treatment: tuple[str, ...]
    genes: tuple[str, ...]


class Manifest(Section):
    organism: OrganismSection
    compendium: CompendiumSection
    models: tuple[ModelSection, ...]
    gene_sets: tuple[GeneSetSection, ...] = ()
    example: ExampleSection | None = None
