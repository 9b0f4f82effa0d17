"""The comparison gene by gene."""

import numpy as np
import pandas as pd

from sigatlas.core.stats.differential import DifferenceTest
from sigatlas.core.stats.gsea import signal_to_noise

_FEWEST_FOR_SIGNAL_TO_NOISE = 3


def gene_tests(expression: pd.DataFrame, genes: pd.Index, test: DifferenceTest) -> pd.DataFrame:
    """List every gene, with its test and its `score` for GSEA, or the reason it is `untested`."""
    values = test.design.columns_of(expression).reindex(genes.rename("gene"))
    gaps = values.isna().to_numpy()
    is_constant = np.ptp(values.to_numpy(), axis=1) < 1e-12
    untested = np.select(
        [gaps.all(axis=1), gaps.any(axis=1), is_constant],
        ["Not measured", "Has missing values", "The same in every sample"],
        "",
    )
    testable = values[untested == ""]
    tests = test.run(testable)
    tests = tests.assign(score=_scores(testable, tests, test)).reindex(values.index)
    tests.loc[is_constant, "difference"] = 0.0
    return tests.assign(untested=pd.array(untested, dtype=str))


def _scores(values: pd.DataFrame, tests: pd.DataFrame, test: DifferenceTest) -> pd.Series:
    sides = [values[list(side)].to_numpy() for side in (test.design.control, test.design.treatment)]
    if test.design.is_plain and min(side.shape[1] for side in sides) >= _FEWEST_FOR_SIGNAL_TO_NOISE:
        return pd.Series(signal_to_noise(*sides), values.index)
    statistic = np.sign(tests["difference"]) * np.sqrt(tests["F"]) if "F" in tests else tests["t"]
    return pd.Series(statistic if statistic.notna().any() else tests["difference"])
