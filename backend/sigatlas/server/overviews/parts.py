"""Starting an overview's jobs, and gathering what they have found so far."""

from dataclasses import replace

from django.db import transaction

from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.processes import likely_processes
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.analyses.results import AnalysisResult
from sigatlas.server.jobs import lifecycle
from sigatlas.server.jobs.models import Job
from sigatlas.server.mona import results as mona
from sigatlas.server.overviews.specificity import specificity_of
from sigatlas.server.searches.results import SearchResult

KINDS = {"search": "look-alikes", "processes": "processes"}

Parts = dict[str, Job]


def parts_of(analysis: Analysis) -> Parts:
    """They start when someone first asks, so a script that wants only signatures waits for none."""
    lifecycle.require_done(analysis.job)
    following = Job.objects.filter(parent=analysis.pk)
    if len(jobs := {job.kind: job for job in following}) < len(KINDS):
        with transaction.atomic():
            parent = Job.objects.select_for_update().get(id=analysis.pk)
            jobs = {job.kind: job for job in following.all()}
            jobs |= {
                kind: lifecycle.follow_up(kind, parent)
                for kind in KINDS.values()
                if kind not in jobs
            }
    return {part: jobs[kind] for part, kind in KINDS.items()}


def findings_of(result: AnalysisResult, parts: Parts) -> Findings:
    analysis, genes = result.analysis, result.comparison.genes
    gaps = {
        part: job.error or f"The {part} part was cancelled."
        for part, job in parts.items()
        if job.status in (Job.Status.FAILED, Job.Status.CANCELLED)
    }
    findings = Findings(
        result.comparison,
        result.signature_rows["label"],
        analysis.directions,
        specificity_of(result),
        gaps=gaps,
    )
    if parts["search"].status == Job.Status.DONE:
        found = SearchResult.of(parts["search"].search)
        findings = replace(findings, matches=found.matches(), concepts=found.concepts())
    if parts["processes"].status == Job.Status.DONE:
        run = parts["processes"].monarun
        terms = mona.whole_table(run)
        likely = likely_processes(terms, mona.sets_of(run), genes)
        findings = replace(findings, terms=terms, processes=likely)
    return findings
