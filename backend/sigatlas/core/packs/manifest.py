"""The contents of a pack's `pack.toml`."""

import tomllib
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from sigatlas.core.errors import InputError, listing, require_unique
from sigatlas.core.genes.sets import MAX_SET_SIZE, MIN_SET_SIZE

MANIFEST = "pack.toml"
SLUG = r"^[a-z0-9][a-z0-9_-]{0,79}$"
WEB_ADDRESS = r"^(https?://\S+)?$"

Slug = Annotated[str, Field(pattern=SLUG)]
WebAddress = Annotated[str, Field(pattern=WEB_ADDRESS)]
Title = Annotated[str, Field(min_length=1, max_length=500)]

_PATTERNS_IN_WORDS = {
    SLUG: "must be up to 80 lower-case letters, digits, - and _",
    WEB_ADDRESS: "must start with http:// or https://",
}


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class OrganismSection(Section):
    slug: Slug
    taxonomy_id: int = Field(0, ge=0, lt=2**31)
    common_name: Title
    scientific_name: Title
    url_template: WebAddress = ""


class CompendiumSection(Section):
    slug: Slug
    title: Title
    description: str = ""
    units: str = "log2 expression"
    credit: str = ""
    url: WebAddress = ""
    license: str = ""
    factors: tuple[str, ...] = ()
    """The annotations that tell conditions apart, most telling first."""


class FilesSection(Section):
    genes: str = "genes.tsv"
    expression: str = "expression.tsv.gz"
    samples: str = ""
    experiments: str = ""
    orthologs: str = ""
    held_out: str = ""
    probe_target: str = ""


class ModelSection(Section):
    slug: Slug
    title: Title
    file: str
    labels: str = ""
    description: str = ""
    authors: str = ""
    journal: str = ""
    year: int | None = Field(None, ge=0, le=9999)
    url: WebAddress = ""
    license: str = ""
    references: str = ""
    affiliations: str = ""
    funders: str = ""


class GeneSetSection(Section):
    title: Title
    file: str
    credit: str = ""
    license: str = ""
    max_size: int = Field(MAX_SET_SIZE, ge=MIN_SET_SIZE, le=100_000)


class LibrarySection(Section):
    slug: Slug
    title: Title
    folder: str = ""
    description: str = ""
    credit: str = ""
    license: str = ""


class OrganismWithGenes(OrganismSection):
    genes: str = ""


class ExampleSection(Section):
    title: Title
    description: str = ""
    control: tuple[str, ...] = Field(min_length=1)
    treatment: tuple[str, ...] = Field(min_length=1)
    genes: tuple[str, ...] = ()


class MultiOmicsSection(Section):
    slug: Slug
    title: Title
    file: str
    terms: Title
    """The title of the gene sets to explain it with."""
    description: str = ""
    credit: str = ""
    license: str = ""


class SharedParts(Section):
    format: Literal[1]
    name: Slug
    gene_sets: tuple[GeneSetSection, ...] = Field((), max_length=100)
    libraries: tuple[LibrarySection, ...] = Field((), max_length=100)
    multi_omics: tuple[MultiOmicsSection, ...] = Field((), max_length=100)

    @model_validator(mode="after")
    def _require_consistent_parts(self) -> Self:
        titles = [sets.title for sets in self.gene_sets]
        require_unique(titles, "gene set titles")
        require_unique((library.slug for library in self.libraries), "library slugs")
        require_unique((study.slug for study in self.multi_omics), "multi-omics slugs")
        if lacking := [study.terms for study in self.multi_omics if study.terms not in titles]:
            raise InputError(f"There are no gene sets titled {lacking[0]}.")
        return self


class Manifest(SharedParts):
    organism: OrganismSection
    compendium: CompendiumSection
    files: FilesSection = FilesSection()
    models: tuple[ModelSection, ...] = Field(min_length=1)
    example: ExampleSection | None = None

    @property
    def organisms(self) -> tuple[OrganismSection, ...]:
        return (self.organism,)

    @model_validator(mode="after")
    def _require_distinct_parts(self) -> Self:
        require_unique((model.slug for model in self.models), "model slugs")
        return self


class LibraryManifest(SharedParts):
    """Of a pack with no compendium. Its gene sets and studies are of its first organism."""

    organisms: tuple[OrganismWithGenes, ...] = Field(min_length=1, max_length=100)

    @model_validator(mode="after")
    def _require_distinct_parts(self) -> Self:
        require_unique((organism.slug for organism in self.organisms), "organism slugs")
        if not (self.libraries or self.gene_sets):
            raise InputError("A pack with no compendium needs libraries or gene_sets.")
        return self


AnyManifest = Manifest | LibraryManifest


def manifest_from(contents: dict[str, Any]) -> AnyManifest:
    return (LibraryManifest if "organisms" in contents else Manifest).model_validate(contents)


def parse_manifest(text: str) -> AnyManifest:
    try:
        contents = tomllib.loads(text)
        has_nul = _has_nul(contents)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{MANIFEST} is not valid TOML: {error}.") from error
    if has_nul:
        raise InputError(f"{MANIFEST} has a NUL character, which cannot be stored.")
    try:
        return manifest_from(contents)
    except ValidationError as error:
        faults = listing(map(_in_words, error.errors()))
        raise InputError(f"In {MANIFEST}, {faults}.") from error


def _has_nul(value: object) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return any(map(_has_nul, value))
    return isinstance(value, str) and "\0" in value


def _in_words(fault: Any) -> str:
    place = ".".join(str(step + 1 if isinstance(step, int) else step) for step in fault["loc"])
    match fault["type"]:
        case "missing":
            return f"{place} is missing"
        case "extra_forbidden":
            return f"{place} is not a known key"
        case "literal_error":
            return f"{place} is {fault['input']}, and this SigAtlas reads only format 1"
        case "string_pattern_mismatch":
            return f"{place} {_PATTERNS_IN_WORDS[fault['ctx']['pattern']]}"
        case "value_error":
            return str(fault["ctx"]["error"]).lower().rstrip(".")
    return f"{place} is wrong ({fault['msg'].lower()})"
