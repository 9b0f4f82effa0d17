"""The two jobs that follow an analysis. Each first makes its request, which has its own page."""

import pandas as pd

from sigatlas.core.overview import processes
from sigatlas.core.progress import Progress
from sigatlas.server import storage
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.analyses.results import AnalysisResult
from sigatlas.server.api.fields import validated
from sigatlas.server.jobs.models import Job
from sigatlas.server.mona import services as mona
from sigatlas.server.mona.serializers import MonaOptions
from sigatlas.server.mona.work import run_mona
from sigatlas.server.searches import services as searches
from sigatlas.server.searches.work import run_search


def find_look_alikes(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    if not hasattr(job, "search"):
        search = searches.plan(analysis=Analysis.objects.get(pk=job.parent_id))
        search.job = job
        search.save()
    return run_search(job, progress)


def find_processes(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    if not hasattr(job, "monarun"):
        analysis = Analysis.objects.get(pk=job.parent_id)
        processes.changed_genes(AnalysisResult(analysis).comparison.genes)
        installed = analysis.organism.collections.all()
        titles = processes.process_collections([own.title for own in installed])
        run, tables = mona.plan(
            analysis.name,
            [{"name": processes.LEVEL, "analysis": analysis, **vars(processes.THRESHOLDS)}],
            [own for own in installed if own.title in titles],
            **{**validated(MonaOptions, {}), "seed": analysis.options["seed"]},
        )
        with storage.transaction() as files:
            mona.save(run, tables, job, files)
    return run_mona(job, progress)
