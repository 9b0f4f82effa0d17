"""Telling signatures that changed from those that only share genes with one that did."""

import numpy as np
import pandas as pd

from sigatlas.core.signatures.activity import member_columns, partial_activities
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.core.stats.differential import DifferenceTest


def marginal_tests(
    signatures: Signatures, scaled: pd.DataFrame, test: DifferenceTest
) -> pd.DataFrame:
    """Test each signature's activity over the genes that each other one lacks.

    Rows are indexed by (`signature`, `without`); where the two are equal, the whole signature
    is tested. All rows form one family. `shared` counts the genes that the pair has in common.
    """
    belongs = signatures.sets.members.astype(bool).toarray()
    parts = [~belongs[:, columns] for columns in member_columns(signatures)]
    for row, counted in enumerate(parts):
        counted[row] = True
    names = signatures.names
    pairs = pd.MultiIndex.from_product([names, names], names=["signature", "without"])
    blocks = partial_activities(signatures, test.design.columns_of(scaled), parts)
    shared = signatures.sets.shared_with(signatures.sets).to_numpy().ravel()
    return test.run_on_blocks(blocks, pairs).assign(shared=shared)


def find_redundant(marginal: pd.DataFrame) -> dict[str, str]:
    """Map each redundant signature to the kept one that accounts for it.

    B masks A when they share genes and A is not significant without them. Unmasked signatures
    are kept. Masked ones are taken from most to least significant, and kept only when none of
    their maskers has been.
    """
    names = marginal.index.unique("signature").tolist()
    p, q, shared = (
        marginal[column].to_numpy().reshape(len(names), len(names))
        for column in ("p", "q", "shared")
    )
    masked_by = ~(q <= SIGNIFICANCE) & (shared > 0)
    np.fill_diagonal(masked_by, False)

    kept = masked_by.sum(axis=1) == 0
    for row in np.argsort(p.diagonal(), kind="stable"):
        kept[row] = not (masked_by[row] & kept).any()
    closest_masker = np.where(masked_by & kept, shared, 0)
    return {names[row]: names[closest_masker[row].argmax()] for row in np.flatnonzero(~kept)}
