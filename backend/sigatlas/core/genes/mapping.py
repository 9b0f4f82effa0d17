"""The user's own table or GFF3 file, from their gene ids to the organism's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import SYMBOL_KINDS, GeneIndex, Genes, split_names
from sigatlas.core.genes.respelling import without_version
from sigatlas.core.io.files import InputFile, unpack_one
from sigatlas.core.io.gff import Genome, is_gff, parse_gff
from sigatlas.core.io.tables import Table, read_main_table

_MOST_COLUMNS = 20
_TRANSCRIPTS = re.compile(r"tx2gene|t2g|tx.?(name|id)|transcript.?(id|name|stable)", re.IGNORECASE)


class MappingTable:
    """The column that names most known genes is the target; the others hold names for them."""

    def __init__(self, table: Table) -> None:
        if table.width < 2:
            raise InputError(f"{table.name} needs two columns: your gene ids, and the organism's.")
        self.name, cells = table.name, table.text_frame()
        # The first line may be a pair too. If it is a header, it matches nothing.
        self.columns = [
            [table.header[column], *cells[column].tolist()]
            for column in range(min(table.width, _MOST_COLUMNS))
        ]

    @property
    def transcripts(self) -> Iterable[tuple[str, str]]:
        """Pairs of a transcript and its gene, if this is a table of those."""
        is_named = _TRANSCRIPTS.search(f"{self.name} {self.columns[0][0]}")
        return zip(*self.columns[:2], strict=True) if is_named else ()

    def pairs(self, index: GeneIndex) -> Iterator[tuple[str, str]]:
        @cache
        def genes_in(cell: str) -> Genes:
            listed = (gene for name in split_names(cell) for gene in index.match(name).genes)
            return index.match(cell).genes or tuple(listed)

        fits = [index.count_genes(column[1:] or column) for column in self.columns]
        target = max(range(len(fits)), key=lambda column: (fits[column], column))
        for names in self.columns[:target] + self.columns[target + 1 :] if any(fits) else ():
            for name, cell in zip(names, self.columns[target], strict=True):
                yield from ((name, gene) for gene in genes_in(cell) if name)


class MappingGenome:
    """An annotation, whose genes are found by their other ids or else by their symbols."""

    def __init__(self, name: str, genome: Genome) -> None:
        self.name, self.transcripts = name, genome.products
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        self._symbols: dict[str, str] = {}
        named = genome.genes[["symbol", "aliases", "ensembl_id", "entrez_id"]]
        for gene, symbol, *ids in named.itertuples():
            self._ids[gene] += " ".join(ids).split()
            if symbol:
                self._symbols.setdefault(gene, symbol)
        first_ids = [ids[0] for ids in self._ids.values() if ids]
        self.columns = [list(self._symbols.values()), first_ids, list(self._ids)]

    def pairs(self, index: GeneIndex) -> Iterator[tuple[str, str]]:
        uses, targets = Counter(self._symbols.values()), {}
        for gene, ids in self._ids.items():
            matches = [index.match(name) for name in dict.fromkeys([gene, *ids])]
            sure = [m.genes for m in matches if m.matched_by not in SYMBOL_KINDS]
            # Paralogs may share a symbol, which then says nothing of either.
            if uses[symbol := self._symbols.get(gene, "")] == 1:
                sure.append(index.match(symbol).genes)
            if found := next((genes for genes in [*sure, matches[0].genes] if len(genes) == 1), ()):
                targets[gene] = found[0]
                yield from ((m.name, found[0]) for m in matches if not m.genes or m.name == gene)
        yield from ((name, targets[gene]) for name, gene in self.transcripts if gene in targets)


IdMapping = MappingTable | MappingGenome


def read_mapping(file: InputFile) -> IdMapping:
    """A table of ids, or a GFF3 or GTF file."""
    file = unpack_one(file)
    if not file.is_workbook and is_gff(text := file.text()):
        return MappingGenome(file.name, parse_gff(text, file.name))
    return MappingTable(read_main_table(file, has_values=False))


def with_mapping(index: GeneIndex, mapping: IdMapping) -> GeneIndex:
    """An index that tries the mapping's names before its own."""
    if not (pairs := list(dict.fromkeys(_also_without_versions(mapping.pairs(index))))):
        raise InputError(
            f"No column of {mapping.name} holds ids known for {index.organism}, "
            f"such as {listing(index.tags[:2])}."
        )
    return index.with_names(pairs, "your mapping table")


def tried_on(
    ids: Sequence[str], index: GeneIndex | None, mapping: IdMapping
) -> tuple[GeneIndex | None, str]:
    """For a file that may be a mapping: the index to use for these ids, and a note on why."""
    unused = f"{mapping.name} is not used as a mapping table"
    if index is None:
        if as_genes(ids, [mapping]) != list(ids):
            return None, f"Transcripts were merged into their genes by {mapping.name}."
        return None, f"{unused}, as there is no organism to map the ids to."
    try:
        mapped = with_mapping(index, mapping)
    except InputError as error:
        return index, f"{unused}. {error}"
    before, after = (sum(bool(one.match(id_).genes) for id_ in ids) for one in (index, mapped))
    if after > before:
        return mapped, f"Gene ids were translated by {mapping.name}."
    return index, f"{unused}, as it makes no more of the ids known."


def as_genes(ids: Sequence[str], mappings: Iterable[IdMapping]) -> list[str]:
    """Without an organism, transcripts can still be given the ids of their genes."""
    genes = dict(_also_without_versions(pair for one in mappings for pair in one.transcripts))
    return (
        [genes.get(id_) or genes.get(without_version(id_), id_) for id_ in ids] if genes else [*ids]
    )


def _also_without_versions(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for name, gene in pairs:
        yield name, gene
        yield without_version(name) or name, gene
