"""Telling signatures that changed from those that only share genes with one that did."""

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Array
from sigatlas.core.signatures.activity import partial_activities
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.parts import Parts, member_columns
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.core.stats.differential import DifferenceTest

_LEAST_SHARE_LEFT = 0.5


def marginal_parts(signatures: Signatures) -> Parts:
    """Each signature without the genes of each other one.

    Rows are indexed by (`signature`, `without`); where the two are equal, the part is the whole
    signature. `shared` counts the genes that the pair has in common.
    """
    belongs = signatures.sets.members.astype(bool).toarray()
    counted = [~belongs[:, columns] for columns in member_columns(signatures)]
    for row, members in enumerate(counted):
        members[row] = True
    names = signatures.names
    pairs = pd.MultiIndex.from_product([names, names], names=["signature", "without"])
    shared = signatures.sets.shared_with(signatures.sets).to_numpy().ravel()
    return Parts(signatures, counted, pd.DataFrame({"shared": shared}, pairs))


def marginal_tests(
    signatures: Signatures, scaled: pd.DataFrame, test: DifferenceTest
) -> pd.DataFrame:
    """Test the activity of all `marginal_parts`, as one family."""
    parts = marginal_parts(signatures)
    blocks = partial_activities(parts, test.design.columns_of(scaled))
    return pd.concat([test.run_on_blocks(blocks, parts.table.index), parts.table], axis=1)


def find_redundant(marginal: pd.DataFrame, *, is_signed: bool = False) -> dict[str, str]:
    """Map each redundant signature to the kept one that accounts for it.

    B masks A when they share genes and A is not significant without them. Unmasked signatures
    are kept. Masked ones are taken from most to least significant, and kept only when none of
    their maskers has been.

    Signed signatures often share a gene or two by chance. So A must also lose half of its change,
    and is masked too if what is left of it moves the other way.
    """
    names = marginal.index.unique("signature").tolist()

    def square(column: str) -> Array:
        return marginal[column].to_numpy().reshape(len(names), len(names))

    p, q, shared = square("p"), square("q"), square("shared")
    masked_by = ~(q <= SIGNIFICANCE) & (shared > 0)
    if is_signed:
        left = square("difference") / square("difference").diagonal()[:, None]
        masked_by = (masked_by & (left < _LEAST_SHARE_LEFT)) | (left < 0)
    np.fill_diagonal(masked_by, False)

    kept = masked_by.sum(axis=1) == 0
    for row in np.argsort(p.diagonal(), kind="stable"):
        kept[row] = not (masked_by[row] & kept).any()
    closest_masker = np.where(masked_by & kept, shared, 0)
    return {names[row]: names[closest_masker[row].argmax()] for row in np.flatnonzero(~kept)}
