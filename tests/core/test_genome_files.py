import pytest

from sigatlas import InputError
from sigatlas.core.io.files import InputFile
from sigatlas.core.io.genomes import read_genes
from sigatlas.core.io.go_annotations import read_go_annotations
from tests.support.public_counts import unpacked


def genome(*features):
    lines = (f"c\t.\t{kind}\t1\t9\t.\t+\t.\t{attributes}\n" for kind, attributes in features)
    return InputFile("genome.txt", "".join(lines).encode())


GENOMES = {
    "only ID, Name and Alias": genome(
        ("chromosome", "ID=c;Name=c"),
        ("CDS", "ID=P1.1;Parent=t1;Ontology_term=GO:0006412"),
        ("gene", "ID=X1;Name=abcA;Alias=old1,old2"),
        ("mRNA", "ID=t1;Parent=X1;Name=abcA-RA"),
        ("exon", "ID=e1;Parent=t1"),
        ("gene", "ID=X2;Name=X2"),
    ),
    "RefSeq GFF3": genome(
        ("gene", "ID=gene-X1;Name=abcA;gene=abcA;locus_tag=X1;old_locus_tag=old1%2Cold2"),
        ("CDS", "Parent=gene-X1;protein_id=P1.1;go_process=translation|0006412||IEA"),
        ("pseudogene", "ID=gene-X2;Name=X2;locus_tag=X2"),
    ),
    "GTF": genome(
        ("gene", 'gene_id "X1"; gene_name "abcA"; old_locus_tag "old1"; old_locus_tag "old2";'),
        ("CDS", 'gene_id "X1"; note "a=b; c"; protein_id "P1.1"; Ontology_term "GO:0006412";'),
        ("exon", 'gene_id "X2"; transcript_id "t2"; exon_number 1;'),
    ),
}
GAF_LINE = "UniProtKB\tQ1\t{}\t{}\tGO:000000{}\tr\tIEA\t\tP\tname\t{}\tprotein\ttaxon:1\td\tby\n"
ANNOTATIONS = {
    "eggNOG-mapper 2.1": "## emapper-2.1.4\n#query\tseed\tGOs\nP1.1\ts\tGO:0000001\nX2\ts\t-\n",
    "NCBI's FASTA headers": "lcl|NC_1.1_prot_P1.1_7\ts\tGO:0000001\n",
    "a transcript's suffix": "X1.t1\ts\tGO:0000001\n",
    "GAF by locus tag": GAF_LINE.format("", "", 1, "z|X1") + GAF_LINE.format("X2", "NOT", 2, ""),
    "GAF by symbol": GAF_LINE.format("abcA", "involved_in", 1, ""),
}


@pytest.mark.parametrize("kind", GENOMES)
def test_every_dialect_gives_the_same_genes_and_terms(kind):
    genes = read_genes(GENOMES[kind])[["symbol", "aliases"]]
    assert genes.T.to_dict("list") == {"X1": ["abcA", "old1 old2"], "X2": ["", ""]}
    assert read_go_annotations(GENOMES[kind]).to_numpy().tolist() == [["X1", "GO:0006412"]]


@pytest.mark.parametrize("kind", ANNOTATIONS)
def test_annotations_are_traced_to_their_genes(kind):
    for file in GENOMES.values():
        pairs = read_go_annotations(file, InputFile("go.txt", ANNOTATIONS[kind].encode()))
        assert pairs.to_numpy().tolist() == [["X1", "GO:0000001"]]


@pytest.mark.parametrize(
    ("text", "words"), [("Z9\tGO:0000001\n", "Only 0 of the 1 ids.*Z9"), ("X1\t-\n", "no GO ids")]
)
def test_annotations_that_cannot_be_used_are_explained(text, words):
    with pytest.raises(InputError, match=words):
        read_go_annotations(GENOMES["GTF"], InputFile("go.txt", text.encode()))


def test_a_versioned_ensembl_gene_is_also_known_without_its_version():
    genes = read_genes(genome(("gene", 'gene_id "ENSG00000141510.18"; gene_name "TP53";')))
    assert genes["ensembl_id"].to_dict() == {"ENSG00000141510.18": "ENSG00000141510"}


def test_real_eggnog_output_keeps_every_pair(reference_data, tmp_path):
    root = unpacked(reference_data, "sapoudel/metabs-paper-code", tmp_path)
    folder = root / "modulome-workflow/data/external"
    eggnog = folder / "eggNOG_annotations.txt"
    rows = [line.split("\t") for line in eggnog.read_text().splitlines() if line[0] != "#"]
    pairs = read_go_annotations(InputFile.at(folder / "genome.gff3"), InputFile.at(eggnog))
    expected = {(row[0], term) for row in rows if row[9] != "-" for term in row[9].split(",")}
    text = (folder / "genome.gff3").read_text()
    absent = {gene for gene in dict(expected) if f"locus_tag={gene}" not in text}
    assert set(map(tuple, pairs.to_numpy())) == {pair for pair in expected if pair[0] not in absent}
