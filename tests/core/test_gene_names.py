import pandas as pd
import pytest

from sigatlas.core.genes.names import GeneIndex, split_names

INDEX = GeneIndex(
    pd.DataFrame(
        [
            ("PA0668", "tyrZ", "880", "old shared"),
            ("PA0668.1", "", "", "shared"),
            ("PA1001", "phnA", "", "tyrZ"),
            ("PA0128", "phnA", "", "PA0668"),
            ("PA2000", "Abc", "", ""),
            ("PA2001", "abc", "", ""),
        ],
        columns=["gene", "symbol", "entrez_id", "aliases"],
    ).set_index("gene")
)


@pytest.mark.parametrize(
    ("name", "genes"),
    [
        ("PA0668", ["PA0668"]),
        ("pa0668.1", ["PA0668.1"]),
        ("PA1001.1", []),
        ("tyrZ", ["PA0668"]),
        ("TYRZ", ["PA0668"]),
        ("880", ["PA0668"]),
        ("old", ["PA0668"]),
        ("shared", ["PA0668", "PA0668.1"]),
        ("phnA", ["PA0128", "PA1001"]),
        ("Abc", ["PA2000"]),
        ("ABC", ["PA2000", "PA2001"]),
        ("", []),
    ],
)
def test_tags_come_before_symbols_and_symbols_before_aliases(name, genes):
    assert list(INDEX.match(name).genes) == genes


@pytest.mark.parametrize(
    "text",
    [
        "a b c",
        "a, b,c,",
        "a\r\nb\r\n\r\nc\r\n",
        '\ufeff"a";"b"\t"c"',
        "['a', 'b', 'c']",
        "a\xa0b c a",
    ],
)
def test_a_list_is_split_however_it_was_pasted(text):
    assert split_names(text) == ["a", "b", "c"]


def test_a_rounded_id_may_have_been_rounded_up():
    ids = pd.DataFrame({"entrez_id": ["199600000", "200400000", "200600000"]}, list("abc"))
    assert GeneIndex(ids).match("2.00E+08").genes == ("a", "b")
