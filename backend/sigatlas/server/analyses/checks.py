"""Whether a comparison can be trusted."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from sigatlas.core.expression.quality import Quality, measure_quality, p_histogram
from sigatlas.core.expression.suspects import SampleWarning, design_warnings
from sigatlas.core.results.from_design import gene_tests
from sigatlas.core.stats.differential import DifferenceTest
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.analyses.results import AnalysisResult
from sigatlas.server.datasets.results import ReadingResult


def checks_of(result: AnalysisResult) -> dict[str, Any]:
    comparison = result.comparison
    return _checks(result.analysis, result.quality, comparison.genes, comparison.notes)


def trial_checks(plan: Analysis) -> dict[str, Any]:
    """The same for an analysis of uploaded samples that has not run."""
    assert plan.reading
    data = ReadingResult(plan.reading).prepared(plan.core_design)
    test = DifferenceTest(plan.core_design, plan.options["test"])
    genes = gene_tests(data.values, test, kind=data.kind, detrend=plan.options["detrend"])
    return _checks(plan, measure_quality(data.values, data.kind), genes.table, genes.notes)


def _checks(
    analysis: Analysis, quality: Quality | None, genes: pd.DataFrame, notes: Sequence[str]
) -> dict[str, Any]:
    labels = analysis.control_label, analysis.treatment_label
    warnings = design_warnings(quality, analysis.core_design, labels) if quality else []
    warnings += [SampleWarning("note", [], note) for note in notes]
    return {"warnings": list(map(vars, warnings)), "p_histogram": p_histogram(genes["p"])}
