"""What a worker does with an upload."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.expression.dataset import dataset_from
from sigatlas.core.expression.reading.choices import Choices
from sigatlas.core.expression.reading.upload import Survey, Upload
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.io.limits import LimitError
from sigatlas.core.progress import Progress, part_of
from sigatlas.server.catalog.loading import best_models, load
from sigatlas.server.catalog.models import MLModel
from sigatlas.server.datasets.files import upload_of
from sigatlas.server.datasets.models import Reading
from sigatlas.server.datasets.results import as_tables
from sigatlas.server.datasets.services import accept, discard_files
from sigatlas.server.jobs.models import Job

CELLS_SHOWN = 3


def run_reading(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    reading = job.reading
    try:
        return _read(reading, progress)
    except LimitError:
        # Later readings keep the files, which may have been fine before a new choice or sheet.
        if reading.is_first:
            discard_files(reading.dataset.files.all())
        raise


def _read(reading: Reading, progress: Progress) -> dict[str, pd.DataFrame]:
    upload = upload_of(reading.dataset, part_of(progress, 0, 0.3))
    mlmodel = reading.mlmodel or _best_fitting(upload)
    reading.record(mlmodel=mlmodel)
    model, choices = load(mlmodel).core, Choices(**reading.choices)
    survey = upload.survey(model.gene_index, choices)
    reading.record(layout=_layout(survey))
    dataset = dataset_from(upload, survey, model, choices, _indexes(), part_of(progress, 0.3, 1))
    accept(reading, dataset.samples.index.tolist())
    return as_tables(dataset)


def _indexes() -> Iterator[GeneIndex]:
    return (load(mlmodel).compendium.organism.gene_index for mlmodel in best_models())


def _best_fitting(upload: Upload) -> MLModel:
    if not (models := best_models()):
        raise InputError("No model is installed.")
    return (
        max(models, key=lambda m: upload.fit(load(m).compendium.organism.gene_index))
        if models[1:]
        else models[0]
    )


def _layout(survey: Survey) -> dict[str, Any] | None:
    if not survey.data:
        return None
    first = survey.data[0]
    # With samples in rows, the other columns are thousands of genes.
    shown = [c for c in first.columns if first.samples_in == "columns" or c.role != "sample"]
    return {
        "table": first.table.name,
        "table_count": len(survey.data),
        "samples_in": first.samples_in,
        "worksheet": first.table.worksheet,
        "worksheets": survey.worksheets,
        "columns": [
            asdict(column)
            | {"cells": [c[:60] for c in first.table.first_cells(column.position)[:CELLS_SHOWN]]}
            for column in shown[:3000]
        ],
    }
