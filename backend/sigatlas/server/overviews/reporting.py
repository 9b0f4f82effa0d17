"""A stored analysis as a report."""

from dataclasses import replace
from typing import Any

import pandas as pd

from sigatlas.core.datasets.choices import Choices
from sigatlas.core.report.record import EXPRESSION_FILE, Record
from sigatlas.core.report.report import Report
from sigatlas.core.stats.design import Design
from sigatlas.server.access.privacy import visible
from sigatlas.server.access.viewer import viewer
from sigatlas.server.analyses.checks import checks_of
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.analyses.results import AnalysisResult
from sigatlas.server.analyses.services import DESIGN_FIELDS
from sigatlas.server.datasets.models import Dataset, Reading
from sigatlas.server.datasets.results import ReadingResult
from sigatlas.server.jobs import lifecycle
from sigatlas.server.overviews.parts import findings_of, parts_of
from sigatlas.server.searches.results import SearchResult


def report_of(analysis: Analysis, api: str) -> Report:
    parts = parts_of(analysis)
    if any(job.status in lifecycle.UNFINISHED for job in parts.values()):
        raise lifecycle.NoResultError("The overview's jobs have not ended. Ask again in a moment.")
    result = AnalysisResult(analysis)
    findings, compendium = findings_of(result, parts), result.model.compendium
    if findings.matches is not None:
        findings = replace(findings, **SearchResult.of(parts["search"].search).by_names())
    design, asked = _design_of(analysis)
    own_sets = {"gene_sets": analysis.gene_sets.name} if analysis.gene_sets else {}
    record = Record(
        analysis.job.version,
        [EXPRESSION_FILE],
        Choices("comparable"),
        asked,
        analysis.options,
        {"model": analysis.mlmodel.slug, **own_sets},
        analysis.checksums,
        _request_of(result),
        api,
        needs_token=not viewer().is_operator,
    )
    report = Report(
        analysis.name,
        f"{analysis.mlmodel.title} for {compendium.row.organism.scientific_name}",
        findings,
        result.gsea_table,
        design,
        compendium.organism.gene_index.symbols,
        record,
        [own["message"] for own in checks_of(result)["warnings"]],
    )
    if result.quality:
        report = replace(report, quality=design.sheet[["group"]].join(result.quality.samples))
    return _with_upload(report, analysis.reading) if analysis.reading else report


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


def _request_of(result: AnalysisResult) -> dict[str, Any]:
    analysis, ids = result.analysis, result.model.compendium.samples["sample"]
    request: dict[str, Any] = {"mlmodel": analysis.mlmodel_id}
    if analysis.gene_sets_id:
        request["gene_sets"] = str(analysis.gene_sets_id)
    if analysis.reading:
        return request | {"dataset": str(analysis.reading.dataset_id)}
    return request | {
        role: ids[getattr(analysis, role)].tolist() for role in ("control", "treatment")
    }


def _with_upload(report: Report, reading: Reading) -> Report:
    """Someone who may not see the dataset gets the compared samples, and nothing of the others."""
    read = ReadingResult(reading)
    files = reading.dataset.files.filter(name__in=list(reading.checksums))
    choices = Choices(read.preparation["kind"], reading.choices["route"])
    if visible(Dataset.objects.filter(id=reading.dataset_id)).exists():
        choices = replace(Choices(**reading.choices), kind=choices.kind)
        report = replace(report, warnings=[*read.notes, *report.warnings], receipt=read.receipt)
    purposes = dict(files.values_list("name", "purpose"))
    record = replace(
        report.record,
        files=[name for name in reading.checksums if purposes.get(name, "data") == "data"],
        choices=choices,
        inputs={
            **report.record.inputs,
            **{p: name for name, p in purposes.items() if p == "mapping"},
        },
    )
    return replace(report, record=record)
