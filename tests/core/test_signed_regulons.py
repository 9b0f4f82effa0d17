import pandas as pd
import pytest

import sigatlas
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.io.gmt import NamedSet
from sigatlas.core.packs.signs import sign_table, with_signs

SETS = [NamedSet("R", "", ("a", "b", "c"))]
INDEX = GeneIndex(pd.DataFrame(index=list("abcd")))


def signed(*rows):
    return with_signs(SETS, pd.DataFrame(rows, columns=["set", "gene", "sign"]), INDEX, "s.tsv")


def test_fur_represses_iron_uptake_and_activates_storage(ecoli):
    sets = ecoli.organism.gene_sets.of_kind("regulon").testable(ecoli.expression.index[::-1])
    row = sets.signs[[sets.names.get_loc("Fur regulon")]].toarray()[0]
    signs = pd.Series(row, ecoli.genes["symbol"][sets.genes])
    assert signs[["fepA", "entC", "ftnA", "lacZ"]].tolist() == [-1, -1, 1, 0]


def test_known_signs_are_written_back():
    sets = signed(("R", "a", "+1"), ("R", "b", "-1"), ("R", "c", "0"), ("R", "unknown", "1"))
    assert sign_table(sets).to_numpy().tolist() == [["a", 1], ["b", -1]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("R", "b", "up"), "must be 1"),
        (("R", "d", "1"), "d in R"),
        (("R", "a", "-1"), "both signs"),
    ],
)
def test_signs_that_do_not_fit_are_refused(row, message):
    with pytest.raises(sigatlas.InputError, match=message):
        signed(("R", "a", "1"), row)
