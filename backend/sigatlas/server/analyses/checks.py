"""Whether a comparison of uploaded samples can be trusted."""

from typing import Any

import pandas as pd

from sigatlas.core.datasets.quality import p_histogram
from sigatlas.core.datasets.suspects import design_warnings
from sigatlas.core.signatures.gene_tests import gene_tests
from sigatlas.core.stats.differential import DifferenceTest
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.datasets.results import ReadingResult


def checks_of(analysis: Analysis, genes: pd.DataFrame | None = None) -> dict[str, Any]:
    """The analysis need not have run or been saved, in which case its genes are tested here."""
    warnings = []
    if analysis.reading:
        reading, design = ReadingResult(analysis.reading), analysis.core_design
        labels = analysis.control_label, analysis.treatment_label
        warnings = design_warnings(reading.quality, design, labels)
        if genes is None:
            expression = reading.prepared.expression
            test = DifferenceTest(design, analysis.options["test"])
            genes = gene_tests(expression, expression.index, test)
    assert genes is not None
    return {"warnings": list(map(vars, warnings)), "p_histogram": p_histogram(genes["p"])}
