"""Which of the installed organisms, models and libraries an analysis uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sigatlas.core.errors import InputError
from sigatlas.core.expression.reading.choices import Choices
from sigatlas.core.expression.reading.upload import Upload
from sigatlas.core.genes.guessing import Guess
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.organism import Organism
from sigatlas.core.packs.atlas import Atlas
from sigatlas.core.pipeline.reading import NO_ORGANISM, is_named, settle_organism
from sigatlas.core.search.library import Library
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.training.importing import model_from_files


@dataclass(frozen=True, repr=False)
class References:
    organism: Organism | None
    model: Model | None
    model_name: str
    slugs: dict[str, str]
    """The `organism` and the `model`, as the command would be given them."""
    explanation: str = ""
    """Why the organism was guessed, or why none was."""
    doubts: Sequence[str] = ()
    installed: Sequence[Organism] = ()
    atlas: Atlas | None = None
    """The one that has the organism."""

    @property
    def index(self) -> GeneIndex | None:
        if self.organism:
            return self.organism.index
        return self.model.gene_index if self.model else None

    def library(self) -> Library | None:
        """None if it could not be searched, as opening it takes seconds."""
        if self.atlas and self.organism and self.atlas.can_search(self.organism):
            return self.atlas.library()
        return None


def choose_references(
    upload: Upload,
    choices: Choices,
    atlases: Sequence[Atlas],
    organism: Organism | str,
    model: Model | str,
    weights: Path | str | None,
    compendium: Path | str | None,
) -> References:
    """Whatever is not named is guessed. Of two atlases with one organism, the first serves it."""
    if bool(weights) != bool(compendium) or (weights and model):
        raise InputError("Give either --model, or --weights with --compendium.")
    holders: dict[str, tuple[Organism, Atlas]] = {}
    for atlas in atlases:
        holders |= {o.slug: (o, atlas) for o in atlas.organisms() if o.slug not in holders}
    installed = [found for found, _ in holders.values()]

    slug, chosen = (model, None) if isinstance(model, str) else ("", model)
    if weights and compendium:
        chosen = model_from_files(weights, compendium)
    elif slug:
        chosen = _model_named(slug, holders, atlases[0])
    guess = _organism_of(upload, choices, installed, organism, chosen)
    found = guess.organism
    serving = holders[found.slug][1] if found and found.slug in holders else None
    if chosen is None and found and serving and (best := serving.model_slugs(found)):
        slug, chosen = best[0], serving.model(best[0])

    is_doubtful = guess.is_doubtful or not (found or organism or chosen)
    slugs = {"organism": found.slug if found else NO_ORGANISM} | ({"model": slug} if slug else {})
    name = slug or str(weights or "given in Python") * (chosen is not None)
    doubts = [guess.explanation] * is_doubtful
    return References(found, chosen, name, slugs, guess.explanation, doubts, installed, serving)


def _model_named(slug: str, holders: dict[str, tuple[Organism, Atlas]], first: Atlas) -> Model:
    listing_it = (atlas for found, atlas in holders.values() if slug in atlas.model_slugs(found))
    return next(listing_it, first).model(slug)


def _organism_of(
    upload: Upload,
    choices: Choices,
    installed: list[Organism],
    named: Organism | str,
    model: Model | None,
) -> Guess:
    """A model settles the organism, which must then not be named as another."""
    slug = named if isinstance(named, str) else named.slug
    if model and model.organism:
        if slug and not is_named(model.organism, slug):
            raise InputError(
                f"That model is for {model.organism.common_name}, and the organism is {slug}. "
                "Leave one of the two out."
            )
        named = model.organism
    if isinstance(named, Organism):
        return settle_organism(upload, choices, [named], named.slug)
    if model and not slug:
        return Guess(None, "")
    return settle_organism(upload, choices, installed, slug)
