import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import hypergeom

from sigatlas import GeneSets, InputError, enrich
from sigatlas.core.enrichment.overlap import enrich_each
from sigatlas.core.stats.hypergeometric import upper_tail

GENES = pd.Index([f"g{number}" for number in range(200)])


@given(st.data(), st.integers(2, 6000))
def test_tail_equals_scipy(data, universe):
    marked, drawn = (data.draw(st.integers(1, universe)) for _ in range(2))
    shared = data.draw(st.integers(max(1, marked + drawn - universe), min(marked, drawn)))
    found = upper_tail(np.array([shared]), universe, np.array([marked]), np.array([drawn]))
    assert_allclose(found, hypergeom.sf(shared - 1, universe, marked, drawn), 1e-8, 1e-300)


def test_sizes_are_counted_within_the_universe():
    sets = {
        "shrinks below five": [*GENES[:4], "x", "y"],
        "repeats": [*GENES[:4], "g0"],
        "shrinks to 100": [*GENES[:100], "x"],
        "too large": GENES[:101],
    }
    assert GeneSets.from_mapping(sets, GENES).sizes.to_dict() == {"shrinks to 100": 100}


def test_sets_with_no_overlap_count_in_the_correction():
    sets = GeneSets.from_mapping({f"s{n}": GENES[10 * n : 10 * n + 10] for n in range(20)}, GENES)
    result = enrich([*GENES[:3], "not a gene"], sets)
    p = (10 * 9 * 8) / (200 * 199 * 198)
    assert list(result.index) == ["s0"]
    assert_allclose(
        result.loc["s0", ["shared", "fold", "p", "q"]].astype(float), [3, 20, p, 20 * p]
    )


def test_random_lists_rarely_get_a_hit(ecoli_model):
    random = np.random.default_rng(0)
    genes = ecoli_model.genes
    lists = {str(n): random.choice(genes, 5 + n % 40, replace=False) for n in range(1000)}
    result = enrich_each(GeneSets.from_mapping(lists, genes), ecoli_model.gene_sets)
    assert result["query"][result["q"] <= 0.05].nunique() <= 50


def test_a_list_with_no_known_gene_is_refused():
    with pytest.raises(InputError, match="None of these genes"):
        enrich(["x"], GeneSets.from_mapping({"s": GENES[:10]}, GENES))
