"""Gene sets from annotations to the terms of an ontology."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.io.ontology import Ontology


def propagated(annotations: Iterable[tuple[str, str]], ontology: Ontology) -> list[NamedSet]:
    """From pairs of a term's id and a gene, each term with its descendants' genes too.

    A term goes by name, and its id describes it. An id that the ontology lacks is skipped.
    """
    direct: dict[str, set[str]] = defaultdict(set)
    for key, gene in annotations:
        if key in ontology.current_keys:
            direct[ontology.current_keys[key]].add(gene)
    members: dict[str, set[str]] = defaultdict(set)
    for key, genes in direct.items():
        for ancestor in ontology.lineage(key):
            members[ancestor].update(genes)
    names = pd.Series({key: ontology[key].name for key in sorted(members)})
    names = names.mask(names.duplicated(keep=False), names + " (" + names.index + ")")
    return [NamedSet(name, str(key), (*sorted(members[str(key)]),)) for key, name in names.items()]
