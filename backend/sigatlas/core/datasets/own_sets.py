"""The user's own gene sets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sigatlas.core.errors import InputError, listing
from sigatlas.core.gene_sets import MIN_SET_SIZE, GeneSets
from sigatlas.core.io import limits
from sigatlas.core.io.files import InputFile, unpack_one
from sigatlas.core.io.gmt import parse_gmt
from sigatlas.core.io.workbooks import worksheets
from sigatlas.core.signatures.model import Model

MAX_OWN_SET_SIZE = 500
MAX_OWN_SETS = 20_000


def read_gene_sets(file: InputFile | Path | str, model: Model) -> dict[str, list[str]]:
    """The sets in a GMT file that have 5 to 500 of the model's genes, by whatever names."""
    file = unpack_one(file if isinstance(file, InputFile) else InputFile.at(file))
    text = next(iter(worksheets(file).values())) if file.is_workbook else file.text()
    limits.require_at_most(text.count("\n"), MAX_OWN_SETS, "gene sets", file.name)
    sets = parse_gmt(text)
    modelled = set(model.genes.tolist())
    matches = map(model.gene_index.match, {name for found in sets for name in found.genes})
    tags = {m.name: m.genes[0] for m in matches if len(m.genes) == 1 and m.genes[0] in modelled}
    translated = {s.name: sorted({tags[name] for name in s.genes if name in tags}) for s in sets}
    kept = {n: g for n, g in translated.items() if MIN_SET_SIZE <= len(g) <= MAX_OWN_SET_SIZE}
    if not kept:
        unknown = [name for found in sets[:3] for name in found.genes if name not in tags]
        raise InputError(
            f"No set in {file.name} has {MIN_SET_SIZE} to {MAX_OWN_SET_SIZE} genes that are known "
            f"for {model.gene_index.organism}."
            + (f" Unknown ids include {listing(unknown[:3])}." if unknown else "")
        )
    return kept


def with_gene_sets(model: Model, sets: Mapping[str, Sequence[str]], collection: str) -> Model:
    """The model with one more collection. A name that is taken gets the collection's added."""
    taken = set(model.gene_sets.names)
    named = {}
    for name, genes in sets.items():
        while name in taken:
            name += f" ({collection})"
        named[name] = genes
    added = GeneSets.from_mapping(
        named, model.genes, collection=collection, max_size=MAX_OWN_SET_SIZE
    )
    return replace(model, gene_sets=GeneSets.join([model.gene_sets, added], model.genes))
