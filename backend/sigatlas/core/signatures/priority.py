"""Which of two signatures that changed equally is the likelier to be the cause."""

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Floats
from sigatlas.core.enrichment.regulators import fit_each, signed_regulons, steadied
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.model import Model


def priorities(candidates: Signatures, changes: pd.DataFrame, model: Model) -> Floats:
    """A factor for each candidate. `changes` is in log2, for the candidates' genes."""
    return _steadiness(candidates, model) * (1 + _regulator_support(candidates, changes, model))


def _steadiness(candidates: Signatures, model: Model) -> Floats:
    """A signature that swings in many public samples, such as motility, says less by moving."""
    if model.compendium is None:
        return np.ones(len(candidates.names))
    signatures = model.signatures
    spread = (signatures.unit_vectors @ model.compendium.to_numpy()).std(axis=1)
    spread = spread + (np.median(spread) or 1)
    return np.asarray(1 / spread[signatures.names.get_indexer(candidates.names)])


def _regulator_support(candidates: Signatures, changes: pd.DataFrame, model: Model) -> Floats:
    """From 0 to 1, where 1 is a signature that is exactly the regulon that changed most."""
    support = np.zeros(len(candidates.names))
    if model.organism is None:
        return support
    signs = signed_regulons(model.organism.gene_sets, changes.index).signs
    if not signs.nnz:
        return support
    values = changes.to_numpy()
    largest = pd.Series(
        values[np.arange(len(values)), np.abs(values).argmax(axis=1)], changes.index
    )
    strength = np.abs(fit_each(signs, steadied(largest, model.compendium))[1])
    shared = (abs(candidates.unit_vectors) @ abs(signs).T).toarray()
    cosines = shared / np.sqrt(abs(signs).sum(axis=1))
    return np.asarray((cosines * strength).max(axis=1) / (strength.max() or 1))
