import numpy as np
import pandas as pd
import pytest

from sigatlas import InputError
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.translation import translate

GENES = pd.DataFrame(
    [
        ("PA0668", "tyrZ", "101000001", "", "PA0668_tyrZ_at", "PA14_08560"),
        ("PA0668.1", "rrsA", "", "", "", ""),
        ("PA1001", "phnA", "", "", "", "PA14_51360"),
        ("PA0128", "phnA", "", "", "", "PA14_51360"),
        ("PA1544", "anr", "883009", "fnr", "1759068_at", "PA14_44490"),
        ("PA0527", "dnr", "", "anr", "", ""),
        ("ENSG00000168385", "SEPTIN2", "", "", "", ""),
        ("G1", "MARCH1", "", "", "", ""),
        ("G2", "MARC1", "", "", "", ""),
        ("G3", "outside", "", "", "", ""),
    ],
    columns=["gene", "symbol", "entrez_id", "aliases", "probe_ids", "orthologs"],
).set_index("gene")
INDEX, MODELLED = GeneIndex(GENES), GENES.index[:-1]


@pytest.mark.parametrize(
    ("name", "fate", "gene", "detail"),
    [
        ("PA0668.1", "matched", "PA0668.1", ""),
        ("pa0668", "matched", "PA0668", ""),
        ("PA₁₅₄₄", "matched", "PA1544", ""),
        ("PA1544.1", "unknown", "", ""),
        ("ENSG00000168385.18", "matched", "ENSG00000168385", ""),
        ("TYRZ", "translated", "PA0668", "By symbol"),
        ("fnr", "translated", "PA1544", "By alias"),
        ("883009.0", "translated", "PA1544", "By Entrez id"),
        ("1759068_at", "translated", "PA1544", "By probe id"),
        ("PA0527_dnr_at", "translated", "PA0527", "By probe id"),
        ("PA14_44490", "translated", "PA1544", "By ortholog"),
        ("phnA (PA1001)", "translated", "PA1001", "By its parts"),
        ("antisense: PA1001", "unknown", "", ""),
        ("phnA", "ambiguous", "", "Could be PA0128, PA1001"),
        ("PA14_51360", "ambiguous", "", "Could be PA0128, PA1001"),
        ("anr", "ambiguous", "PA1544", "also an alias of PA0527"),
        ("2-Sep", "translated", "ENSG00000168385", "spreadsheet"),
        ("1.01E+08", "translated", "PA0668", "spreadsheet"),
        ("1-Mar", "ambiguous", "", "spreadsheet"),
        ("4-Oct", "unknown", "", "spreadsheet"),
        ("outside", "translated", "G3", "By symbol"),
        ("N_unmapped", "removed", "", "not a gene"),
        ("", "removed", "", "no id"),
    ],
)
def test_the_fate_of_a_row(name, fate, gene, detail):
    row = translate([name], INDEX, MODELLED).rows.iloc[0]
    assert (row["input"], row["fate"], row["gene"]) == (name, fate, gene)
    assert detail in row["detail"]


def test_a_symbol_is_in_no_doubt_when_its_rival_has_a_row():
    assert translate(["anr", "dnr"], INDEX, MODELLED).rows["fate"].tolist() == ["translated"] * 2


@pytest.mark.parametrize(("add", "expected"), [(True, 10), (False, 5)])
def test_counts_add_up_and_other_values_are_averaged(add, expected):
    translation = translate(["PA1544", "junk", "fnr"], INDEX, MODELLED)
    assert translation.rows["fate"].tolist() == ["merged", "unknown", "merged"]
    merged = translation.merged(np.array([[4.0], [6.0]]), ["s"], add=add)
    assert merged.to_dict() == {"s": {"PA1544": expected}}


def test_the_receipt_has_every_row_then_the_imputed_genes(read, counts):
    table = counts.rename(index={"b0683": "fur", "b0002": "mystery"})
    receipt = read(table.to_csv()).receipt
    assert receipt.index.tolist() == [*table.index, ""]
    assert receipt.iloc[-1][["fate", "gene"]].tolist() == ["imputed", "b0002"]
    assert receipt["fate"][["fur", "mystery"]].tolist() == ["translated", "unknown"]


def test_foreign_ids_stop_with_the_rate_examples_and_a_better_organism(ecoli):
    names = [*ecoli.genes.index[:99], "PA0668"]
    with pytest.raises(InputError, match=r"1 of 100 .*\(1%\).*b0001.*fit E. coli better.*mapping"):
        translate(names, INDEX, MODELLED).require_enough(INDEX, [ecoli.gene_index])


@pytest.mark.parametrize("line", ["EC_{0}\t{1}", "{1},EC_{0}"])
def test_a_mapping_table_works_either_way_round(line, read, counts):
    table = counts.set_axis([f"EC_{n}" for n in range(len(counts))]).to_csv()
    with pytest.raises(InputError, match="mapping table"):
        read(table)
    mapping = "\n".join(line.format(n, tag) for n, tag in enumerate(counts.index))
    assert read(table, mapping=mapping).receipt["gene"].tolist() == counts.index.tolist()
