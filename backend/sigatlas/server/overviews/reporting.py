"""A stored analysis as a report."""

from dataclasses import replace
from typing import Any

import pandas as pd

from sigatlas.core.expression.reading.choices import Choices
from sigatlas.core.report.record import EXPRESSION_FILE, Record
from sigatlas.core.report.report import Report
from sigatlas.core.stats.design import Design
from sigatlas.server.access.viewer import viewer
from sigatlas.server.analyses.checks import checks_of
from sigatlas.server.analyses.models import DESIGN_FIELDS, Analysis
from sigatlas.server.analyses.results import AnalysisResult, public_samples
from sigatlas.server.jobs import lifecycle
from sigatlas.server.overviews.parts import findings_of, parts_of
from sigatlas.server.searches.results import SearchResult


def report_of(analysis: Analysis, api: str) -> Report:
    parts = parts_of(analysis)
    if any(job.status in lifecycle.UNFINISHED for job in parts.values()):
        raise lifecycle.NoResultError("The overview's jobs have not ended. Ask again in a moment.")
    result = AnalysisResult(analysis)
    findings, origin = findings_of(result, parts), analysis.origin
    if findings.matches is not None:
        findings = replace(findings, **SearchResult.of(parts["search"].search).by_names())
    design, asked = _design_of(analysis)
    own_sets = {"gene_sets": origin.gene_sets_name} if origin.gene_sets_name else {}
    record = Record(
        analysis.job.version,
        [EXPRESSION_FILE],
        Choices("comparable"),
        asked,
        analysis.options,
        {"model": origin.model_slug, **own_sets},
        analysis.shown_checksums,
        _request_of(analysis),
        api,
        needs_token=not viewer().is_operator,
    )
    report = Report(
        analysis.name,
        f"{analysis.model_title} for {analysis.organism.scientific_name}",
        findings,
        result.gsea_table,
        design,
        result.organism.gene_index.symbols,
        record,
        [own["message"] for own in checks_of(result)["warnings"]],
    )
    if result.quality:
        report = replace(report, quality=design.sheet[["group"]].join(result.quality.samples))
    return _with_upload(report, result) if analysis.design else report


def _design_of(analysis: Analysis) -> tuple[Design, dict[str, Any]]:
    """With a sheet, and the arguments that pick the groups from it."""
    design = analysis.core_design
    if analysis.design:
        return design, {name: analysis.design[name] for name in DESIGN_FIELDS}
    names = {"control": analysis.control_label, "treatment": analysis.treatment_label}
    if names["control"].casefold() == names["treatment"].casefold():
        names = {role: role for role in names}
    groups = {sample: name for role, name in names.items() for sample in getattr(design, role)}
    return replace(design, sheet=pd.DataFrame({"group": groups})), dict(names)


def _request_of(analysis: Analysis) -> dict[str, Any]:
    origin = analysis.origin
    request: dict[str, Any] = {"mlmodel": origin.model_id}
    if origin.gene_sets_id:
        request["gene_sets"] = origin.gene_sets_id
    if analysis.design:
        return request | {"dataset": origin.dataset_id if analysis.may_see_values else "DATASET"}
    ids = public_samples(analysis)["sample"]
    return request | {
        role: ids[getattr(analysis, role)].tolist() for role in ("control", "treatment")
    }


def _with_upload(report: Report, result: AnalysisResult) -> Report:
    """Someone who may not see the dataset gets the results, and nothing of the upload itself."""
    origin = result.analysis.origin
    choices = Choices(**origin.choices)
    if not result.analysis.may_see_values:
        record = replace(
            report.record, files=["DATA"], choices=Choices(choices.kind, choices.route)
        )
        return replace(report, record=record, has_values=False)
    inputs = {**report.record.inputs, **({"mapping": origin.mapping} if origin.mapping else {})}
    return replace(
        report,
        record=replace(report.record, files=origin.files, choices=choices, inputs=inputs),
        warnings=[*result.reading_notes, *report.warnings],
        receipt=result.receipt,
    )
