"""Putting a report together, for a run that has just ended or for one that was stored."""

from collections.abc import Sequence

import pandas as pd

from sigatlas.core.expression.quality import Quality
from sigatlas.core.expression.reading.sheets import GROUP
from sigatlas.core.expression.suspects import design_warnings
from sigatlas.core.overview.findings import Findings
from sigatlas.core.report.record import Record
from sigatlas.core.report.report import Report
from sigatlas.core.stats.design import Design


def assemble_report(
    title: str,
    findings: Findings,
    record: Record,
    *,
    organism: str,
    model: str,
    design: Design | None,
    groups: tuple[str, str],
    quality: Quality | None,
    notes: Sequence[str] = (),
    receipt: pd.DataFrame | None = None,
    has_values: bool = True,
) -> Report:
    """Its warnings are the `notes` on reading, then doubts about samples, then the test's notes."""
    doubts, measures = [], None
    if design and quality:
        doubts = [doubt.message for doubt in design_warnings(quality, design, groups)]
        measures = (
            design.sheet.loc[design.samples, [GROUP]].join(quality.samples).rename_axis("sample")
        )
    warnings = [*notes, *doubts, *findings.genes.notes]
    return Report(
        title, model, findings, design, record, warnings, receipt, measures, has_values, organism
    )
