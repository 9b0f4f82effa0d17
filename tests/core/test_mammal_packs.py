"""The built-in human and mouse packs, against facts from NCBI, HGNC, MGI and the sets' sources."""

import pandas as pd
import pytest

import sigatlas
from sigatlas.core.genes.resolving import resolve
from tests.support.public_counts import unpacked


@pytest.fixture(scope="module")
def packs():
    return {name: sigatlas.load_pack(name) for name in ("human", "mouse")}


def members(pack, collection, name):
    genes = next(found.genes for found in pack.gene_sets[collection] if found.name == name)
    return set(pack.genes["symbol"][list(genes)])


@pytest.mark.parametrize(
    ("organism", "gene", "names"),
    [
        ("human", "7157", ["TP53", "ENSG00000141510", "ENSG00000141510.18", "LFS1"]),
        ("human", "989", ["SEPTIN7", "SEPT7"]),
        ("human", "4535", ["MT-ND1", "ND1"]),
        ("human", "MALAT1", ["378938", "ENSG00000251562", "NEAT2"]),
        ("mouse", "22059", ["Trp53", "ENSMUSG00000059552"]),
        ("mouse", "14219", ["Ccn2", "Ctgf"]),
        ("mouse", "RIAN", ["Rian", "ENSMUSG00000097451"]),
    ],
)
def test_a_gene_is_known_by_all_its_names(packs, organism, gene, names):
    assert {packs[organism].gene_index.match(name).genes for name in names} == {(gene,)}


@pytest.mark.parametrize("organism", ["human", "mouse"])
def test_an_ensembl_id_names_one_gene_and_no_id_hides_a_symbol(packs, organism):
    genes = packs[organism].genes
    assert genes["ensembl_id"].str.split().explode().dropna().is_unique
    symbols = genes["symbol"].str.upper()
    assert not (symbols.isin(genes.index) & (symbols != genes.index)).any()


def test_orthologs_are_one_to_one_and_not_made_by_spelling(packs):
    library = packs["mouse"].libraries["human-mouse-orthologs"]
    pairs = library.counterparts("human", "mouse")
    assert 2 * len(pairs) == len(library.orthologs) > 32_000
    assert pairs.index.isin(packs["human"].genes.index).all()
    assert pairs.isin(packs["mouse"].genes.index).all()
    assert pairs["7157"] == "22059"  # TP53 and Trp53
    assert "3576" not in pairs  # Mice have no CXCL8.


def test_sets_have_readable_names_and_their_known_genes(packs):
    human, mouse = packs.values()
    assert {"PDK1", "BNIP3L", "VEGFA"} < members(human, "Hallmark", "Hypoxia")
    assert len(members(human, "Hallmark", "Hypoxia")) == 200
    assert {"Cdkn1a", "Mdm2", "Trp53"} < members(mouse, "Hallmark", "p53 pathway")
    assert "HMGCR" in members(human, "GO processes", "sterol biosynthetic process")
    assert "CASP3" in members(human, "Reactome", "Apoptosis (Reactome)")
    names = pd.Index([found.name for sets in human.gene_sets.values() for found in sets])
    assert names.str.casefold().is_unique
    assert not names.str.match("HALLMARK|REACTOME|WP_|KEGG|BIOCARTA").any()
    assert all("orthologs" in section.credit for section in mouse.manifest.gene_sets)


@pytest.mark.parametrize("organism", ["human", "mouse"])
def test_each_pathway_has_100_signed_genes(packs, organism):
    pack = packs[organism]
    weights = pack.weights[f"{organism}-progeny"]
    assert (weights != 0).sum().tolist() == [100] * 14
    assert (weights < 0).any(axis=None)
    assert weights.loc[pack.gene_index.match("PDK1").genes[0], "Hypoxia"] > 0
    assert weights.loc[pack.gene_index.match("MDM2").genes[0], "p53"] > 0


@pytest.mark.parametrize(
    ("organism", "repository", "file"),
    [
        ("human", "bioconnector/workshops", "data/airway_rawcounts.csv"),
        ("mouse", "iDEP-SDSU/idep", "shinyapps/idep/BcellGSE71176_p53.csv"),
    ],
)
def test_nearly_all_reads_of_a_real_table_are_in_known_genes(
    packs, reference_data, tmp_path, organism, repository, file
):
    counts = pd.read_csv(unpacked(reference_data, repository, tmp_path) / file, index_col=0)
    known = list(resolve(counts.index, packs[organism].gene_index).gene_by_name)
    assert counts.loc[known].to_numpy().sum() > 0.98 * counts.to_numpy().sum()
