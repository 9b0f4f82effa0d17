"""From the names that people use for genes to an organism's locus tags."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class NameMatch:
    """What a name may mean: no gene if it is unknown, several if it is ambiguous."""

    name: str
    genes: tuple[str, ...] = ()
    matched_by: str = ""


class GeneIndex:
    """Looks a name up as a locus tag, a symbol, an Entrez id and an alias, in that order.

    Within each kind the exact spelling comes before one in another letter case.
    """

    def __init__(self, genes: pd.DataFrame) -> None:
        """`genes` is indexed by locus tag, with text columns `symbol`, `entrez_id`, `aliases`."""
        names = {
            "locus tag": genes.index.to_series(),
            "symbol": genes["symbol"],
            "Entrez id": genes["entrez_id"],
            "alias": genes["aliases"].str.split().explode().dropna(),
        }
        self._tables = {kind: (_table(by), _table(by.str.casefold())) for kind, by in names.items()}

    def match(self, name: str) -> NameMatch:
        for kind, (exact, folded) in self._tables.items():
            if genes := exact.get(name) or folded.get(name.casefold()):
                return NameMatch(name, genes, kind)
        return NameMatch(name)


def split_names(text: str) -> list[str]:
    """The distinct names in a typed or pasted list, whatever separates them."""
    names: Iterable[str] = re.findall(r"""[^\s,;|"“”\ufeff\u200b]+""", text)
    return list(dict.fromkeys(filter(None, (name.strip("'‘’[]") for name in names))))


def _table(names: pd.Series) -> dict[str, tuple[str, ...]]:
    genes: defaultdict[str, set[str]] = defaultdict(set)
    for gene, name in zip(names.index.tolist(), names.tolist(), strict=True):
        if name:
            genes[name].add(gene)
    return {name: tuple(sorted(found)) for name, found in genes.items()}
