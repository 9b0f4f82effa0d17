"""Ortholog groups for an organism that is known under two sets of gene ids."""

import pandas as pd

from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.search.library import ORTHOLOG_COLUMNS


def links_within_a_species(
    organism: str, genes: pd.DataFrame, other: str, index: GeneIndex, orthologs: pd.DataFrame
) -> pd.DataFrame:
    """Rows that join each gene to the other's of that id or symbol, and to that one's groups."""
    rows = genes[["entrez_id", "symbol"]].itertuples()
    pairs = [(tag, gene) for tag, *names in rows if (gene := index.gene_of(tag, *names))]
    table = pd.DataFrame(pairs, columns=["own", "gene"], dtype=str)
    theirs = table.assign(organism=other, group=f"{other}:" + table["gene"])
    groups = pd.concat([theirs, table.merge(orthologs[orthologs["organism"] == other])])
    ours = groups.assign(organism=organism, gene=groups["own"])
    return pd.concat([theirs, ours])[ORTHOLOG_COLUMNS]
