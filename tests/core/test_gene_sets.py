import pandas as pd

from sigatlas.core.genes.sets import Collection, GeneSets
from sigatlas.core.io.gmt import NamedSet

GENES = pd.Index(list("abcdefghij"))
GO = GeneSets.of(
    Collection("Processes", "process", max_size=6),
    [NamedSet("all", "GO:1", tuple(GENES)), NamedSet("first", "GO:2", tuple("abcdeaz"))],
    GENES,
)
JOINED = GeneSets.join([GO, GeneSets.of(Collection("GO figure"), {"all": "jihgfedc"})], GENES)


def test_a_taken_name_gets_its_collection_and_keeps_its_genes():
    assert JOINED.named_sets()[1:] == [
        NamedSet("first", "GO:2", tuple("abcde")),
        NamedSet("all (GO figure)", "", tuple("cdefghij")),
    ]


def test_the_kind_and_not_the_title_says_what_a_collection_is():
    assert JOINED.of_kind("process").names.tolist() == ["all", "first"]


def test_each_collection_limits_the_size_among_the_measured_genes():
    assert JOINED.testable(GENES).sizes.to_dict() == {"first": 5, "all (GO figure)": 8}
    measured = pd.Index([*"efghij", "unknown"])
    assert JOINED.testable(measured).sizes.to_dict() == {"all": 6, "all (GO figure)": 6}
