import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigatlas import InputError, Selection
from sigatlas.core.signatures.redundancy import find_redundant
from sigatlas.core.stats.pareto import pareto_fronts


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=30))
def test_fronts_equal_peeling_by_the_definition(points):
    expected, left, front = {}, set(points), 0
    while left:
        front += 1
        best = {a for a in left if not any(b != a and b[0] >= a[0] and b[1] >= a[1] for b in left)}
        expected |= dict.fromkeys(best, front)
        left -= best
    first, second = np.array(points, dtype=float).reshape(-1, 2).T
    assert pareto_fronts(first, second).tolist() == [expected[point] for point in points]


TESTS = pd.DataFrame(
    [
        ("tiny", 9.0, 1e-9, 4),
        ("noisy", 8.0, 0.06, 20),
        ("large", -5.0, 0.02, 5),
        ("sure", 1.0, 1e-6, 20),
        ("second", 2.0, 0.03, 20),
        ("untested", 7.0, np.nan, 20),
    ],
    columns=["signature", "difference", "q", "size"],
).set_index("signature")


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        (Selection(fronts=1), ["large", "sure"]),
        (Selection("pareto"), ["large", "sure", "second"]),
        (Selection("top", top=2), ["large", "second"]),
        (Selection("significant", q_cutoff=0.01), ["sure"]),
    ],
)
def test_only_significant_signatures_of_five_genes_are_selected(selection, expected):
    result = selection.apply(TESTS, TESTS["size"])
    assert list(result.index[result["selected"]]) == expected


@pytest.mark.parametrize("options", [{"rule": "best"}, {"fronts": 0}, {"q_cutoff": 0.2}])
def test_bad_selections_are_refused(options):
    with pytest.raises(InputError):
        Selection(**options)


def marginal(masks, shared=3):
    """Signatures a, b, c from most to least significant; "ab" means that b masks a."""
    pairs = pd.MultiIndex.from_product([list("cba")] * 2, names=["signature", "without"])
    q = [0.5 if a + b in masks else 0.001 * (1 + "abc".index(a)) for a, b in pairs]
    return pd.DataFrame({"p": q, "q": q, "shared": shared}, index=pairs)


@pytest.mark.parametrize(
    ("masks", "expected"),
    [
        ([], {}),
        (["ac"], {"a": "c"}),
        (["ab", "ba"], {"b": "a"}),
        (["ba", "cb"], {"b": "a"}),
        (["ab", "bc", "ca"], {"c": "a"}),
    ],
)
def test_a_masked_signature_goes_only_when_its_masker_stays(masks, expected):
    assert find_redundant(marginal(masks)) == expected


def test_a_signature_cannot_mask_one_with_which_it_shares_nothing():
    assert find_redundant(marginal(["ab"], shared=0)) == {}
