"""What the workers do for this app's jobs."""

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.expression.quality import measure_quality
from sigatlas.core.progress import Progress, part_of
from sigatlas.core.signatures.approaches import beside_gsea
from sigatlas.core.signatures.comparison import compare
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.clustering import cluster
from sigatlas.server.analyses.results import as_tables, signature_table
from sigatlas.server.analyses.services import selection_of
from sigatlas.server.catalog.loading import load
from sigatlas.server.datasets import gene_sets
from sigatlas.server.datasets.results import ReadingResult, quality_tables
from sigatlas.server.jobs.models import Job


def run_analysis(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    analysis = job.analysis
    if not analysis.mlmodel or (analysis.design and not analysis.reading):
        raise InputError("The model or the dataset was deleted before the analysis could run.")
    loaded = load(analysis.mlmodel)
    model = loaded.core
    if analysis.gene_sets:
        model = gene_sets.added_to(model, analysis.gene_sets)
    elif "gene_sets" in analysis.checksums:
        raise InputError("The gene sets were deleted before the analysis could run.")
    design = analysis.core_design
    read = ReadingResult(analysis.reading) if analysis.reading else None
    uploaded = read.prepared(design) if read else None
    comparison = compare(
        model,
        uploaded or Prepared(loaded.compendium.expression, model),
        design,
        test=analysis.options["test"],
        adjustment=analysis.options["adjustment"],
        selection=selection_of(analysis.options),
        detrend=analysis.options["detrend"],
        progress=part_of(progress, 0, 0.5),
    )
    progress(0.5, "Running GSEA")
    gsea = beside_gsea(comparison, model.gene_sets, seed=analysis.options["seed"])
    tables = as_tables(comparison) | {"gsea": gsea, "signatures": signature_table(loaded)}
    if read and uploaded:
        tables |= quality_tables(measure_quality(uploaded.values, uploaded.kind))
        tables["receipt"] = read.receipt
        tables["reading_notes"] = pd.DataFrame({"note": read.notes}, dtype=str)
    return tables


def run_heatmap(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    model = load(job.heatmap.mlmodel)
    progress(0.0, "Measuring signature activity")
    activity = model.core.activity(model.compendium.expression[job.heatmap.samples])
    progress(0.5, "Clustering")
    clustering = cluster(activity)
    return {
        "activity": activity,
        "rows": pd.DataFrame({"order": clustering.row_order}),
        "columns": pd.DataFrame({"order": clustering.column_order}),
    }
