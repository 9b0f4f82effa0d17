import numpy as np
import pandas as pd

import sigatlas
from sigatlas.core.search.contrast import Contrast
from sigatlas.core.search.copies import find_copies
from sigatlas.core.search.library import Library

VALUES = pd.Series(np.random.default_rng(0).normal(0, 2, 200), [f"g{n}" for n in range(200)])


def test_distinct_real_contrasts_are_copies_of_themselves_alone():
    library = sigatlas.load_library("ecoli")
    lists = {name: library[name] for name in library.names}
    assert find_copies(library, lists) == {name: [name] for name in lists}


def test_a_copy_may_be_cut_or_rounded_but_a_replicate_is_none():
    library = Library.of({"ranked": Contrast(VALUES), "signs": Contrast(np.sign(VALUES))})
    lists = {
        "cut": VALUES[:80],
        "rounded": VALUES.round(2),
        "replicate": VALUES + np.random.default_rng(1).normal(0, 0.05, 200),
        "reordered signs": np.sign(VALUES)[::-1],
        "fewer signs": np.sign(VALUES)[1:],
    }
    found = find_copies(library, {name: Contrast(values) for name, values in lists.items()})
    assert found == {"cut": ["ranked"], "rounded": ["ranked"], "reordered signs": ["signs"]}
