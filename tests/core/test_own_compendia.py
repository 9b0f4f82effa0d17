"""Gene tables, matrices and weights as users bring them."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest

import sigatlas
from sigatlas.core.io.files import InputFile
from sigatlas.core.io.genomes import read_genes
from sigatlas.core.packs.new_organism import OrganismFiles, new_pack
from sigatlas.core.signatures.training.importing import read_weights
from tests.support.packs import new_organism_texts

GENE_FILES = {
    "plain": "gene\tsymbol\tentrez_id\taliases\tdescription\n"
    "X1\tabcA\t11\told1 old2\tA 5' kinase\nX2\t\t12\t\t\n",
    "ids last": "description,aliases,entrez_id,symbol,gene\n"
    "A 5' kinase,old1 old2,11,abcA,X1\n,,12,,X2\n",
    "spreadsheet": "\ufeffName;Locus tag;Gene ID;Product;Synonyms\r\n"
    "abcA;X1;11;A 5' kinase;old1, old2\r\nX2;X2;12;;\r\n",
    "gene_info": "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchr\tmap\tdescription\n"
    "9\t11\tabcA\tX1\told1|old2\t-\t-\t-\tA 5' kinase\n9\t12\tX2\tX2\t-\t-\t-\t-\t-\n"
    "9\t13\tNEWENTRY\t-\t-\t-\t-\t-\tA placeholder\n",
    "gff": "##gff-version 3\n"
    "c\t.\tgene\t1\t9\t.\t+\t.\tID=a;Dbxref=GeneID:11;gene=abcA;locus_tag=X1;gene_synonym=old1,old2\n"
    "c\t.\tCDS\t1\t9\t.\t+\t0\tID=b;locus_tag=X1;product=A 5%27 kinase\n"
    "c\t.\tgene\t20\t29\t.\t+\t.\tID=c;Dbxref=GeneID:12;locus_tag=X2\n",
}


def file(text, name="file.txt"):
    return InputFile(name, text.encode())


@pytest.mark.parametrize("kind", GENE_FILES)
def test_every_kind_of_gene_file_gives_the_same_genes(kind):
    genes = read_genes(InputFile("genes.gz", gzip.compress(GENE_FILES[kind].encode())))
    assert genes[["symbol", "entrez_id", "aliases", "description"]].T.to_dict("list") == {
        "X1": ["abcA", "11", "old1 old2", "A 5' kinase"],
        "X2": ["", "12", "", ""],
    }


def test_gene_info_for_many_organisms_is_refused():
    with pytest.raises(sigatlas.InputError, match="several organisms"):
        read_genes(file(GENE_FILES["gene_info"].replace("9\t12", "8\t12")))


@pytest.fixture
def texts():
    return new_organism_texts()


def build(texts, **options):
    files = {role: file(text, f"{role}.txt") for role, text in texts.items()}
    return new_pack("bug", "Bug", OrganismFiles(**files | {"matrix": [files["matrix"]]}), **options)


def test_counts_and_a_gene_table_give_a_model_that_finds_the_planted_program(texts):
    pack = build(texts)
    assert sigatlas.scorecard(pack.model()).sets["f1"]["planted"] > 0.8
    assert pack.samples.loc["heat_1", ["experiment", "condition"]].tolist() == ["stress", "heat"]
    notes = pack.manifest.compendium.description
    assert "taken for counts" in notes
    assert "name no single gene: stray." in notes
    assert "never have 10 reads: 1." in notes
    assert "stray" in pack.genes.index
    # Depth varies fourfold, and is no part of the compendium.
    assert pack.expression.median().std() < 0.1


@pytest.mark.parametrize(
    ("columns", "contrasts"), [([], 0), (["project"], 0), (["project", "condition"], 3)]
)
def test_contrasts_come_only_from_conditions_that_were_given(texts, columns, contrasts):
    texts = {role: text.replace("rest", "control") for role, text in texts.items()}
    sheet = pd.read_csv(io.StringIO(texts.pop("samples")), index_col=0)[columns]
    pack = build(texts | ({"samples": sheet.to_csv()} if columns else {}))
    assert sum(map(len, pack.all_libraries().values())) == contrasts
    assert pack.samples["condition"].any() == bool(contrasts)
    assert ("no contrasts were derived" in pack.manifest.compendium.description) != bool(contrasts)


def test_without_gene_sets_a_model_is_scored_by_its_coherence_and_coverage(texts):
    pack = build({role: texts[role] for role in ("genes", "matrix")})
    card = sigatlas.scorecard(pack.model())
    assert (card.score, pack.model().membership) == (card.coherence * card.coverage, "tails")


def test_a_gene_table_of_another_organism_is_refused(texts):
    with pytest.raises(sigatlas.InputError, match=r"not in the gene table.*ids like X1"):
        build({"matrix": texts["matrix"], "genes": GENE_FILES["plain"]})


def test_gaps_are_filled_or_their_genes_dropped(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(8, 1, (150, 12))).add_prefix("s")
    table = table.rename(index="g{}".format).rename_axis("gene")
    table.iloc[0, :6] = table.iloc[1, 0] = np.nan
    table.to_csv(tmp_path / "matrix.csv")
    found = sigatlas.load_compendium(tmp_path / "matrix.csv")
    assert found.index.tolist() == table.index[1:].tolist()
    assert found.loc["g1", "s0"] == pytest.approx(table.loc["g1"].mean())


def network_text(weights):
    rows = weights.to_csv(sep="\t", header=False, index=False)
    return f"layer 1 \nweight matrix \n{rows}hidden bias vector \n0.1\nvisible bias vector \n0.2\n"


@pytest.mark.parametrize(
    "save",
    [
        lambda weights, _: weights.to_csv(sep="\t"),
        lambda weights, _: weights.T.to_csv(),
        lambda weights, genes: genes[["symbol"]].join(weights, how="right").to_csv(),
        lambda weights, _: weights.assign(gene=weights.index).to_csv(index=False),
        lambda weights, _: weights.to_csv().replace("\n", ",\n"),
        lambda weights, _: weights.to_csv(sep=";", decimal=","),
        lambda weights, _: weights.set_axis(range(5), axis=1).to_csv(),
        lambda weights, genes: weights.rename(index=genes["entrez_id"]).to_csv(),
        lambda weights, _: network_text(weights).replace("\n", "\r\n"),
    ],
)
def test_weights_in_any_layout_are_the_same_weights(ecoli, save):
    weights = ecoli.weights["ecoli-ica"].iloc[:, :5]
    text = save(weights, ecoli.genes[ecoli.genes["entrez_id"] != ""])
    found = read_weights(file(text), ecoli.expression, ecoli.gene_index)
    assert len(found) > 0.99 * len(weights)
    pd.testing.assert_frame_equal(found, weights.loc[found.index])


@pytest.mark.parametrize(
    ("save", "message"),
    [
        (lambda weights: network_text(weights[::-1]), "genes do not move together"),
        (lambda weights: network_text(weights[1:]), "3,922 rows for 3,923 genes"),
        (lambda weights: network_text(weights)[:5000], "damaged or incomplete"),
        (lambda weights: weights.rename(index="x{}".format).to_csv(), "Only 0 of the 3,923"),
        (lambda weights: weights.mask(weights > 1).to_csv(), "missing or infinite"),
    ],
)
def test_weights_that_do_not_fit_are_refused(ecoli, save, message):
    text = save(ecoli.weights["ecoli-ica"].iloc[:, :20])
    with pytest.raises(sigatlas.InputError, match=message):
        read_weights(file(text), ecoli.expression, ecoli.gene_index)
