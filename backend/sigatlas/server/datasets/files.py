"""Handing a dataset's stored files to the pipeline's reader."""

from sigatlas.core.expression.dataset import Dataset as Samples
from sigatlas.core.expression.reading.choices import Choices
from sigatlas.core.expression.reading.upload import Survey, Upload
from sigatlas.core.genes import organism as core
from sigatlas.core.io.files import InputFile
from sigatlas.core.pipeline.reading import read_upload
from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.results.choices import ColumnChoices
from sigatlas.core.results.from_upload import ResultTable
from sigatlas.server import storage
from sigatlas.server.catalog.loading import load, load_organism, load_organisms
from sigatlas.server.catalog.models import MLModel, Organism
from sigatlas.server.datasets.models import Dataset, DatasetFile


def upload_of(dataset: Dataset, progress: Progress = ignore_progress) -> Upload:
    files: dict[str, list[InputFile]] = {purpose: [] for purpose in DatasetFile.Purpose.values}
    for row in dataset.files.all():
        files[row.purpose].append(InputFile(row.name, storage.read_bytes(row.file)))
    return Upload(
        files["data"],
        sheet=next(iter(files["sheet"]), None),
        mapping=next(iter(files["mapping"]), None),
        progress=progress,
    )


def installed_organisms() -> list[core.Organism]:
    return [loaded.core for loaded in load_organisms().values()]


def survey_of(upload: Upload, organism: Organism | None, choices: Choices) -> Survey:
    return upload.survey(load_organism(organism).core.index if organism else None, choices)


def read_files(
    upload: Upload,
    survey: Survey,
    choices: Choices,
    mlmodel: MLModel | None,
    progress: Progress = ignore_progress,
    columns: ColumnChoices | None = None,
) -> Samples | ResultTable:
    """Only raw arrays need the model, for its scale. A table is read the same for any."""
    model = load(mlmodel).core if mlmodel and not survey.data else None
    installed = installed_organisms()
    return read_upload(
        upload,
        survey,
        choices,
        columns=columns,
        model=model,
        installed=installed,
        progress=progress,
    )
