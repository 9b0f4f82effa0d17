"""Human gene sets with readable names, and their mouse counterparts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from scripts.packs.mammal_genes import query
from scripts.packs.r_data import r_table
from sigatlas.core.genes.go_terms import propagated
from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.packs.recipes.gene_ontology import go_processes

FEWEST_GENES, MOST_GENES = 10, 500

_ANNOTATIONS = "SELECT go_id, gene_id FROM go_bp JOIN genes USING (_id) WHERE evidence != 'ND'"
# The rest of MSigDB is left out: KEGG and BioCarta, among others, have terms of their own.
_MSIGDB = """
sets <- subset(msigdbr_genesets, gs_cat == "H" | gs_subcat %in% c("CP:REACTOME", "CP:WIKIPATHWAYS"))
members <- subset(msigdbr_geneset_genes, gs_id %in% sets$gs_id)
merge(merge(sets, members), unique(msigdbr_genes[c("gene_id", "human_entrez_gene")]))
"""
_HALLMARK_SPELLINGS = {
    "Dna": "DNA",
    "E2f": "E2F",
    "Epithelial mesenchymal": "Epithelial-mesenchymal",
    "G2m": "G2/M",
    "Il2 stat5": "IL-2/STAT5",
    "Il6 jak stat3": "IL-6/JAK/STAT3",
    "Kras signaling dn": "Lowered by KRAS signaling",
    "Kras signaling up": "Raised by KRAS signaling",
    "Mtorc1": "mTORC1",
    "Myc targets v": "MYC targets V",
    "P53": "p53",
    "Pi3k akt mtor": "PI3K/AKT/mTOR",
    "Tgf beta": "TGF-beta",
    "Tnfa signaling via nfkb": "TNF-alpha signaling via NF-kB",
    "Uv response dn": "Lowered by UV",
    "Uv response up": "Raised by UV",
    "Wnt beta catenin": "Wnt/beta-catenin",
}


def human_sets(database: Path, msigdbr: Path, genes: pd.Series) -> dict[str, list[NamedSet]]:
    """By collection. `genes` has the pack's id for each Entrez id."""
    members = r_table(msigdbr, _MSIGDB).sort_values(["gs_name", "human_entrez_gene"])
    found: dict[str, list[NamedSet]] = {"HALLMARK": [], "REACTOME": [], "WP": []}
    for key, rows in members.groupby("gs_name"):
        source, _, words = str(key).partition("_")
        name, accession = rows.iloc[0][["gs_description", "gs_exact_source"]]
        if source == "HALLMARK":
            name, accession = _hallmark_name(words), key
        ids = (*rows["human_entrez_gene"],)
        found[source].append(NamedSet(" ".join(name.split()), accession, ids))
    collections = {
        "Hallmark": found["HALLMARK"],
        "GO": propagated(query(database, _ANNOTATIONS).to_numpy().tolist(), go_processes()),
        "Reactome": found["REACTOME"],
        "WikiPathways": found["WP"],
    }
    members_by_id = {str(entrez_id): [gene] for entrez_id, gene in genes.items()}
    return _uniquely_named(translated(collections, members_by_id))


def translated(
    collections: Mapping[str, Sequence[NamedSet]], genes: Mapping[str, Sequence[str]]
) -> dict[str, list[NamedSet]]:
    """With each member replaced by its `genes`, those sets that are of a size to test."""

    def translate(gene_set: NamedSet) -> NamedSet:
        members = {gene for member in gene_set.genes for gene in genes.get(member, ())}
        return replace(gene_set, genes=(*sorted(members),))

    return {
        title: [s for s in map(translate, sets) if FEWEST_GENES <= len(s.genes) <= MOST_GENES]
        for title, sets in collections.items()
    }


def _hallmark_name(words: str) -> str:
    name = words.replace("_", " ").capitalize()
    for plain, spelt in _HALLMARK_SPELLINGS.items():
        name = name.replace(plain, spelt)
    return name


def _uniquely_named(collections: Mapping[str, Sequence[NamedSet]]) -> dict[str, list[NamedSet]]:
    """A name that is taken, in any letter case, gains its collection, or else its accession."""
    taken: set[str] = set()
    named: dict[str, list[NamedSet]] = {title: [] for title in collections}
    for title, sets in collections.items():
        for gene_set in sets:
            names = (
                gene_set.name + end for end in ("", f" ({title})", f" ({gene_set.description})")
            )
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
            named[title].append(replace(gene_set, name=name))
    return named
