import numpy as np
import pandas as pd
import pytest

from sigatlas import InputError
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.resolving import resolve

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
INDEX = GeneIndex(GENES)


@pytest.mark.parametrize(
    ("name", "fate", "gene", "detail"),
    [
        ("PA0668.1", "matched", "PA0668.1", ""),
        ("pa0668", "matched", "PA0668", ""),
        ("PA₁₅₄₄", "matched", "PA1544", ""),
        ("PA1544.1", "unknown", "", ""),
        ("ENSG00000168385.18", "matched", "ENSG00000168385", ""),
        ("ENSG00000168385.18_PAR_Y", "matched", "ENSG00000168385", ""),
        ("ENSG00000168385_PAR_Y", "matched", "ENSG00000168385", ""),
        ("GeneID:883009", "translated", "PA1544", "By Entrez id"),
        ("MSTRG.1|dnr", "translated", "PA0527", "By its parts"),
        ("gene-PA0527|dnr", "translated", "PA0527", "By its parts"),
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
    row = resolve([name], INDEX).rows.iloc[0]
    assert (row["input"], row["fate"], row["gene"]) == (name, fate, gene)
    assert detail in row["detail"]


def test_a_symbol_is_in_no_doubt_when_its_rival_has_a_row():
    assert resolve(["anr", "dnr"], INDEX).rows["fate"].tolist() == ["translated"] * 2


def test_a_previous_symbol_comes_after_a_symbol_and_before_an_alias():
    columns = {"symbol": ["A", "B", "C"], "old_symbols": ["", "A X", ""], "aliases": ["", "", "X"]}
    index = GeneIndex(
        pd.DataFrame(columns, ["a1", "b1", "c1"]).assign(ensembl_id=["E1 E2", "", ""])
    )
    assert resolve(["A", "X", "E2"], index).genes.tolist() == ["a1", "b1", "a1"]


def test_names_that_fit_no_gene_can_stay_as_they_are():
    names = ["gfp", "phnA", "fnr", "__no_feature"]
    receipt = resolve(names, INDEX, keep_unknown=True)
    assert receipt.genes.tolist() == ["gfp", "phnA", "PA1544", ""]
    assert (receipt.unknown, receipt.ambiguous) == (["gfp"], {"phnA": ("PA0128", "PA1001")})
    assert resolve(names, None).genes.tolist() == ["gfp", "phnA", "fnr", ""]


def test_row_numbers_are_not_entrez_ids():
    ids = ["1", "2", "7157"]
    index = GeneIndex(pd.DataFrame({"entrez_id": ids}, ids))
    receipt = resolve(map(str, range(1, 101)), index, keep_unknown=True)
    assert set(receipt.rows["fate"]) == {"unknown"}
    assert not receipt.genes.isin(index.tags).any()
    assert resolve(ids, index).genes.tolist() == ids
    numbered = GeneIndex(pd.DataFrame(index=pd.Index(ids)))
    assert resolve(map(str, range(1, 101)), numbered).gene_by_name == {"1": "1", "2": "2"}


@pytest.mark.parametrize(("add", "expected"), [(True, 10), (False, 5)])
def test_counts_add_up_and_other_values_are_averaged(add, expected):
    receipt = resolve(["PA1544", "junk", "fnr"], INDEX)
    assert receipt.rows["fate"].tolist() == ["merged", "unknown", "merged"]
    merged = receipt.merged(np.array([[4.0], [6.0]]), ["s"], add=add)
    assert merged.to_dict() == {"s": {"PA1544": expected}}


def test_the_receipt_has_every_row_then_the_imputed_genes(read, counts):
    table = counts.rename(index={"b0683": "fur", "b0002": "mystery"})
    receipt = read(table.to_csv()).receipt
    assert receipt.index.tolist() == [*table.index, ""]
    assert receipt.iloc[-1][["fate", "gene"]].tolist() == ["imputed", "b0002"]
    assert receipt["fate"][["fur", "mystery"]].tolist() == ["translated", "unknown"]


@pytest.mark.parametrize("line", ["EC_{0}\t{1}", "{1},EC_{0}"])
def test_a_mapping_table_works_either_way_round(line, read, counts):
    table = counts.set_axis([f"EC_{n}" for n in range(len(counts))]).to_csv()
    with pytest.raises(InputError, match="mapping table"):
        read(table)
    mapping = "\n".join(line.format(n, tag) for n, tag in enumerate(counts.index))
    assert read(table, mapping=mapping).receipt["gene"].tolist() == counts.index.tolist()
