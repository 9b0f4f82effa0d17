"""What the workers do for this app's jobs."""

import pandas as pd

from sigatlas.core.progress import Progress
from sigatlas.core.signatures.comparison import compare
from sigatlas.core.stats.clustering import cluster
from sigatlas.core.stats.design import Design
from sigatlas.server.analyses.services import selection_of
from sigatlas.server.catalog.loading import load
from sigatlas.server.jobs.models import Job


def run_analysis(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    analysis = job.analysis
    model = load(analysis.mlmodel)
    comparison = compare(
        model.core,
        model.expression,
        Design(analysis.control, analysis.treatment),
        test=analysis.options["test"],
        adjustment=analysis.options["adjustment"],
        selection=selection_of(analysis.options),
        progress=progress,
    )
    return vars(comparison)


def run_heatmap(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    model = load(job.heatmap.mlmodel)
    progress(0.0, "Measuring signature activity")
    activity = model.core.activity(model.expression[job.heatmap.samples])
    progress(0.5, "Clustering")
    clustering = cluster(activity)
    return {
        "activity": activity,
        "rows": pd.DataFrame({"order": clustering.row_order}),
        "columns": pd.DataFrame({"order": clustering.column_order}),
    }
