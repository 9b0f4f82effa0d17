"""Which GO terms an organism's genes have, from a GFF3, a GTF, a GAF or eggNOG-mapper."""

import re
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.io import limits
from sigatlas.core.io.files import InputFile, unpack_one
from sigatlas.core.io.gaf import is_gaf, parse_gaf
from sigatlas.core.io.genomes import read_genes
from sigatlas.core.io.gff import GO_ID, is_gff, parse_gff
from sigatlas.core.io.workbooks import text_of

# NCBI's FASTA files name a protein like "lcl|NC_000913.3_prot_NP_414542.1_1".
_IN_FASTA_HEADER = re.compile(r"_(?:prot|cds)_(.+)_\d+$")
_PRODUCT_SUFFIX = re.compile(r"(\.t?\d+(\.p\d*)?|[-_][TP]\d+|-[RP][A-Z])$")
_LEAST_MATCHED_SHARE = 0.2

Annotated = dict[tuple[str, ...], list[str]]
"""GO ids, by the names of one gene or protein, the surest first."""


def read_go_annotations(genome: InputFile, annotations: InputFile | None = None) -> pd.DataFrame:
    """Find the GO terms of each gene.

    Parameters
    ----------
    genome
        The file that `read_genes` reads. A GFF3 or a GTF also tells which gene makes which protein.
    annotations
        A GAF, eggNOG-mapper's annotations, or another table with an id in its first column and GO
        ids further on. Without it, the terms are those in the genome's own attributes, if any.

    Returns
    -------
    Distinct pairs of a `gene`, as `read_genes` names it, and the GO id of a `term`. A term's
    ancestors are not added.

    Examples
    --------
    >>> line = b"c\\t.\\tCDS\\t1\\t9\\t.\\t+\\t0\\tlocus_tag=X1;protein_id=P1.1"
    >>> genome = InputFile("a.gff3", line)
    >>> eggnog = InputFile("a.annotations", b"#query\\tGOs\\nP1.1\\tGO:0006412")
    >>> read_go_annotations(genome, eggnog).to_numpy().tolist()
    [['X1', 'GO:0006412']]
    """
    genome = unpack_one(genome)
    text = "" if genome.is_workbook else genome.text()
    features = parse_gff(text, genome.name) if is_gff(text) else None
    pairs = features.go_terms if features else []
    if annotations is not None:
        annotations = unpack_one(annotations)
        names = _genes_by_name(read_genes(genome), features.products if features else [])
        annotated = _annotated(annotations)
        genes = {key: _genes(key, names) for key in annotated}
        unknown = [key[0] for key, found in genes.items() if not found]
        if len(genes) - len(unknown) < _LEAST_MATCHED_SHARE * len(genes):
            raise InputError(
                f"Only {len(genes) - len(unknown):,} of the {len(genes):,} ids in "
                f"{annotations.name} are genes or proteins of {genome.name}. The others include "
                f"{listing(unknown[:3])}. Give the GFF3 or GTF file that the proteins came from."
            )
        pairs = [(gene, term) for key in genes for gene in genes[key] for term in annotated[key]]
    return pd.DataFrame(list(dict.fromkeys(pairs)), columns=["gene", "term"], dtype=str)


def _annotated(file: InputFile) -> Annotated:
    text = text_of(file)
    limits.require_at_most(text.count("\n"), limits.MAX_ROWS, "rows", file.name)
    annotated: Annotated = defaultdict(list)
    if is_gff(text):
        for gene, term in parse_gff(text, file.name).go_terms:
            annotated[gene,].append(term)
    elif is_gaf(text):
        table = parse_gaf(text, file.name)[["gene", "aliases", "symbol", "term"]]
        for gene, aliases, symbol, term in table.to_numpy().tolist():
            annotated[gene, symbol, *aliases.split("|")].append(term)
    else:
        # The column of GO ids has moved between versions of eggNOG-mapper, so it is not counted.
        for line in text.splitlines():
            if not line.startswith("#") and (terms := GO_ID.findall(line)):
                annotated[re.split(r"[\s,;]", line.strip())[0].strip('"'),] += terms
    if not annotated:
        raise InputError(
            f"{file.name} has no GO ids, such as GO:0006412. Give a GAF file, or the annotations "
            "file of eggNOG-mapper."
        )
    return annotated


def _genes_by_name(
    genes: pd.DataFrame, products: list[tuple[str, str]]
) -> list[dict[str, set[str]]]:
    """By ids, then by symbols and aliases that name one gene. Copies of a gene share a protein."""
    ids: dict[str, set[str]] = defaultdict(set)
    for name, gene in products:
        ids[name].add(gene)
    tables = [{gene: {gene} for gene in genes.index.tolist()}, ids]
    for column in ("entrez_id", "ensembl_id", "symbol", "aliases"):
        names = genes[column].str.split().explode().dropna().drop_duplicates(keep=False)
        tables.append({name: {str(gene)} for gene, name in names.items()})
    return tables


def _genes(names: tuple[str, ...], tables: list[dict[str, set[str]]]) -> list[str]:
    for spellings in (names, [other for name in names for other in _respellings(name)]):
        for table in tables:
            if found := next(filter(None, map(table.get, spellings)), None):
                return sorted(found)
    return []


def _respellings(name: str) -> Iterator[str]:
    yield from _IN_FASTA_HEADER.findall(name)
    yield from reversed(name.split("|"))
    yield re.sub(r"^\w+[-:]", "", name)
    yield _PRODUCT_SUFFIX.sub("", name)
