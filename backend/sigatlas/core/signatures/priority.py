"""Which of two signatures that changed equally is the likelier cause."""

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Floats
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.model import Model


def priorities(candidates: Signatures, changes: pd.DataFrame, model: Model) -> Floats:
    return np.ones(len(candidates.names))
