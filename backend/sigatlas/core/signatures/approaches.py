"""GSEA beside the signature result: which pathways does each approach find?"""

import numpy as np
import pandas as pd

from sigatlas.core.gene_sets import GeneSets
from sigatlas.core.signatures.comparison import Comparison
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.core.stats.gsea import gsea


def beside_gsea(comparison: Comparison, sets: GeneSets, *, seed: int = 0) -> pd.DataFrame:
    """`gsea`'s table for the comparison's genes, with the sets that either approach finds first.

    `signature` is the selected signature in which the set changed most clearly, if any, and
    `found_by` is `both`, `signatures`, `gsea` or empty.
    """
    table = gsea(comparison.genes["score"], sets, seed=seed)
    active = comparison.pathways[comparison.pathways["q"] <= SIGNIFICANCE].reset_index()
    best = active.sort_values("enrichment_q", kind="stable").drop_duplicates("set").set_index("set")
    signature = best["signature"].reindex(table.index).astype(str)
    approach = 2 * signature.notna().to_numpy() + (table["q"] <= SIGNIFICANCE).to_numpy()
    found_by = np.array(["", "gsea", "signatures", "both"])[approach]
    table = table.assign(signature=signature, found_by=pd.array(found_by, dtype=str))
    return table.iloc[np.argsort(-approach, kind="stable")]
