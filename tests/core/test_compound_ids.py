"""Ids that tools have joined to other text."""

import pandas as pd
import pytest

from sigatlas.core.genes.guessing import guess_organism
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.organism import Organism
from sigatlas.core.io.files import InputFile
from sigatlas.core.io.genomes import read_genes

GFF = (
    "c\tx\tgene\t1\t9\t.\t+\t.\tID=gene-b0001;Name=thrL;Alias=ENSG00000000003;Dbxref=GeneID:94\n"
    "c\tx\tCDS\t1\t9\t.\t+\t0\tID=cds-NP_414542.1;Parent=gene-b0001\n"
    "c\tx\tgene\t1\t9\t.\t+\t.\tID=b0002;Name=thrA;Dbxref=GeneID:1657\n"
)
INDEX = GeneIndex(read_genes(InputFile("genome.gff", GFF.encode())))


@pytest.mark.parametrize(
    "name",
    [
        *("gene-b0001|thrL", "gene-b0001|renamed", "MSTRG.1|thrL", "GeneID:94"),
        *("cds-NP_414542.1", "lcl|NC_000913.3_cds_NP_414542.1_1"),
        *("ENSG00000000003.5_PAR_Y", "ENSG00000000003_TSPAN6"),
        "ENST00000000009.1|ENSG00000000003.5|-|1657|protein_coding|",
        *("ID=gene7;Name=thrA;locus_tag=b0001", 'gene_id "b0001"; gene_biotype "x";'),
    ],
)
def test_the_known_part_is_matched(name):
    assert INDEX.gene_of(name) == "b0001"
    assert INDEX.knows(name)


@pytest.mark.parametrize("name", ["b0001.1", "b0001|b0002", "MSTRG.1|thrL|thrA", "antisense|b0001"])
def test_what_is_not_one_known_gene_stays_unknown(name):
    assert INDEX.match(name).genes == ()


def test_the_genes_of_other_species_are_not_read_for_a_guess():
    human = Organism("human", "Human", "Homo sapiens", 9606, lambda: pytest.fail("It was read."))
    index = GeneIndex(pd.DataFrame(index=["b0001", "b0002"]))
    ecoli = Organism("ecoli", "E. coli", "Escherichia coli", 0, index)
    assert guess_organism(["b0001", "b0002"], [human, ecoli]).organism is ecoli
