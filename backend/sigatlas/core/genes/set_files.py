"""The user's own gene sets."""

from collections.abc import Mapping, Sequence

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.sets import MIN_SET_SIZE, Collection, GeneSets
from sigatlas.core.io.files import FileOrPath, InputFile, unpack_one
from sigatlas.core.io.gmt import NamedSet, parse_own_gmt
from sigatlas.core.io.workbooks import text_of
from sigatlas.core.signatures.model import Model

MAX_OWN_SET_SIZE = 500
MAX_OWN_SETS = 20_000


def read_gene_sets(file: FileOrPath, model: Model) -> dict[str, list[str]]:
    """The sets in a GMT file that have 5 to 500 of the model's genes, by whatever names."""
    file = InputFile.of(file)
    modelled = set(model.genes.tolist())
    sets = {s.name: modelled.intersection(s.genes) for s in read_named_sets(file, model.gene_index)}
    kept = {n: sorted(g) for n, g in sets.items() if MIN_SET_SIZE <= len(g) <= MAX_OWN_SET_SIZE}
    if not kept:
        raise InputError(
            f"No set in {file.name} has {MIN_SET_SIZE} to {MAX_OWN_SET_SIZE} of the model's genes."
        )
    return kept


def read_named_sets(file: InputFile, index: GeneIndex) -> list[NamedSet]:
    """The sets in a GMT file, as the locus tags of those genes that are known."""
    file = unpack_one(file)
    sets = parse_own_gmt(text_of(file), file.name, most=MAX_OWN_SETS, unit="gene sets")
    tags = index.genes_of({name for found in sets for name in found.genes})
    translated = [own for found in sets if (own := found.translated(tags)).genes]
    if not any(len(found.genes) >= MIN_SET_SIZE for found in translated):
        unknown = [name for found in sets[:3] for name in found.genes if name not in tags]
        raise InputError(
            f"No set in {file.name} has {MIN_SET_SIZE} genes that are known for {index.organism}."
            + (f" Unknown ids include {listing(unknown[:3])}." if unknown else "")
        )
    return translated


def with_gene_sets(model: Model, sets: Mapping[str, Sequence[str]], collection: str) -> Model:
    """The model with one more collection. A name that is taken gets the collection's added."""
    return model.with_sets(GeneSets.of(Collection(collection, max_size=MAX_OWN_SET_SIZE), sets))
