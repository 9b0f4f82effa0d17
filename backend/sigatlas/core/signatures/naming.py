"""Readable names for signatures, suggested from their enrichment."""

import re

import pandas as pd

from sigatlas.core.enrichment.overlap import enrich_each
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.signatures.model import Model

# Stricter than significance, because a name is read without its p-value.
NAMING_Q = 0.001
NAMING_SHARED_GENES = 3


def naming_evidence(enrichment: pd.DataFrame) -> pd.DataFrame:
    """From `enrich_each`'s rows, each signature's best set in its two best collections."""
    strong = enrichment[
        (enrichment["q"] <= NAMING_Q) & (enrichment["shared"] >= NAMING_SHARED_GENES)
    ]
    return strong.drop_duplicates(["query", "collection"]).groupby("query").head(2)


def label_by_enrichment(queries: GeneSets, sets: GeneSets) -> pd.Series:
    """Labels for those queries that have evidence for one."""
    evidence = naming_evidence(enrich_each(queries, sets))
    return evidence["set"].map(_sentence_case).groupby(evidence["query"]).agg(" · ".join)


def suggest_labels(model: Model, *, symbols: pd.Series | None = None) -> pd.Series:
    """Name each signature after its evidence or, lacking any, after its three heaviest genes.

    Signatures whose members were given keep the names that their authors gave them.
    """
    if model.membership == "given":
        return model.signatures.names.to_series(name="label")
    by_evidence = label_by_enrichment(model.signatures.sets, model.gene_sets)
    heaviest = model.signatures.members().groupby("signature").head(3)
    genes = heaviest["gene"]
    if symbols is not None:
        genes = genes.map(symbols[symbols != ""]).astype(str).fillna(genes)
    by_genes = genes.groupby(heaviest["signature"]).agg(", ".join)
    by_genes += (model.signatures.sizes > 3).map({True: ", …", False: ""})
    return by_evidence.reindex(model.signatures.names).fillna(by_genes).rename("label")


def _sentence_case(name: str) -> str:
    """Capitalise an ordinary first word, but not one like tRNA or cis-acting."""
    is_ordinary = re.match(r"[a-z]+( |$)|[a-z]{4,}-", name)
    return name[0].upper() + name[1:] if is_ordinary else name
