"""What a user should know about a pack before installing it."""

from dataclasses import dataclass
from typing import Literal, Self

from sigatlas.core.packs.manifest import Manifest

Origin = Literal["built-in", "download", "own"]


@dataclass(frozen=True)
class Licence:
    content: str
    credit: str
    licence: str
    url: str = ""


@dataclass(frozen=True)
class PackSummary:
    name: str
    organism: str
    title: str
    description: str
    origin: Origin
    models: list[str]
    licences: list[Licence]

    @classmethod
    def of(cls, manifest: Manifest, origin: Origin) -> Self:
        compendium = manifest.compendium
        parts = [
            (compendium.title, compendium.credit, compendium.license),
            *((model.title, model.authors, model.license) for model in manifest.models),
            *((sets.title, sets.credit, sets.license) for sets in manifest.gene_sets),
        ]
        return cls(
            manifest.name,
            manifest.organism.scientific_name,
            compendium.title,
            compendium.description,
            origin,
            [model.slug for model in manifest.models],
            [Licence(name, credit, licence or "none stated") for name, credit, licence in parts],
        )
