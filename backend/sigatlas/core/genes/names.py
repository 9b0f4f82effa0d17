"""From the names that people use for genes to an organism's locus tags."""

import re
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import pandas as pd

from sigatlas.core.genes.respelling import respellings, spreadsheet_damage

LOCUS_TAG = "locus tag"
_NAME_COLUMNS = {
    "symbol": "symbol",
    "entrez_id": "Entrez id",
    "probe_ids": "probe id",
    "aliases": "alias",
    "orthologs": "ortholog",
}
_ID_SEPARATORS = re.compile(r"[\s|;,()/]+")

Genes = tuple[str, ...]


class NameMatch(NamedTuple):
    """What a name may mean: no gene if it is unknown, several if it is ambiguous."""

    name: str
    genes: Genes = ()
    matched_by: str = ""
    is_damaged: bool = False
    """Whether a spreadsheet has turned the name into a date or a rounded number."""


class GeneIndex:
    """Looks a name up as a locus tag, symbol, Entrez id, probe id, alias and ortholog, in turn.

    Within each kind the exact spelling comes before one in another letter case.
    """

    def __init__(self, genes: pd.DataFrame, organism: str = "the model") -> None:
        """`genes` is indexed by locus tag. In its columns, spaces separate a gene's names."""
        self.organism = organism
        self.tags = genes.index
        self.symbols = genes.get("symbol", pd.Series("", genes.index, str))
        tags = genes.index.tolist()
        self._kinds = {LOCUS_TAG: _Names(zip(tags, tags, strict=True))}
        for column, kind in _NAME_COLUMNS.items():
            cells = zip(tags, genes[column].tolist(), strict=True) if column in genes else ()
            self._kinds[kind] = _Names((n, str(g)) for g, cell in cells for n in cell.split())
        self._known = {name for names in self._kinds.values() for name in names.folded}

    def with_names(self, pairs: Iterable[tuple[str, str]], kind: str) -> Self:
        """A copy that tries these (name, gene) pairs before all others."""
        extended, added = copy(self), _Names(pairs)
        extended._kinds = {kind: added, **self._kinds}
        extended._known = self._known | added.folded.keys()
        return extended

    def match(self, name: str) -> NameMatch:
        return NameMatch(
            name, *(self._look_up(name) or self._look_within(name) or self._mend(name))
        )

    def gene_of(self, *names: str) -> str:
        """The gene of the first name that means just one, or else an empty string."""
        found = (self.match(name).genes for name in names if name)
        return next((genes[0] for genes in found if len(genes) == 1), "")

    def genes_of(self, names: Iterable[str]) -> dict[str, str]:
        """By name, for those that mean just one gene."""
        return {name: gene for name in names if (gene := self.gene_of(name))}

    def aliased_as(self, name: str) -> Genes:
        return self._kinds["alias"].genes(name)

    def count_genes(self, names: Iterable[str]) -> int:
        """How many different genes the names point to without doubt."""
        found = (self.match(name).genes for name in set(names))
        return len({genes for genes in found if len(genes) == 1})

    @cached_property
    def _entrez_ids(self) -> list[int]:
        return sorted(map(int, filter(str.isdecimal, self._kinds["Entrez id"].exact)))

    def _look_up(self, name: str) -> tuple[Genes, str] | None:
        if name.casefold() in self._known:
            for kind, names in self._kinds.items():
                if genes := names.genes(name):
                    return genes, kind
        return None

    def _look_within(self, name: str) -> tuple[Genes, str] | None:
        if name.isascii() and name.isalnum():
            return None
        for spelling in respellings(name):
            if found := self._look_up(spelling):
                return found
        if name.endswith("_at"):
            tags = {tag for part in name.split("_") for tag in self._kinds[LOCUS_TAG].genes(part)}
            return (tuple(sorted(tags)), "probe id") if tags else None
        if not _ID_SEPARATORS.search(name):
            return None
        # In "thrL (b0001)" all parts name one gene. In "antisense: b0001" they do not.
        parts = [self._look_up(part) for part in _ID_SEPARATORS.split(name) if part]
        if len(parts) > 1 and all(parts):
            common = set.intersection(*(set(part[0]) for part in parts if part))
            return (tuple(sorted(common)), "its parts") if common else None
        return None

    def _mend(self, name: str) -> tuple[Genes, str, bool]:
        originals = spreadsheet_damage(name, self._entrez_ids)
        if originals is None:
            return (), "", False
        found = filter(None, map(self._look_up, originals))
        return tuple(sorted({gene for genes, _ in found for gene in genes})), "repair", True


class _Names:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        pairs = list(pairs)
        self.exact = _by_name(pairs)
        self.folded = _by_name((name.casefold(), gene) for name, gene in pairs)

    def genes(self, name: str) -> Genes:
        return self.exact.get(name) or self.folded.get(name.casefold(), ())


def _by_name(pairs: Iterable[tuple[str, str]]) -> dict[str, Genes]:
    """Few names have a second gene, and only those are worth a set."""
    found: dict[str, Genes] = {}
    others: defaultdict[str, set[str]] = defaultdict(set)
    for name, gene in pairs:
        if name in found:
            others[name].add(gene)
        else:
            found[name] = (gene,)
    found.update({name: tuple(sorted(own.union(found[name]))) for name, own in others.items()})
    return found


def split_names(text: str) -> list[str]:
    """The distinct names in a typed or pasted list, whatever separates them."""
    names: Iterable[str] = re.findall(r"""[^\s,;|"“”\ufeff\u200b]+""", text)
    return list(dict.fromkeys(filter(None, (name.strip("'‘’[]") for name in names))))
