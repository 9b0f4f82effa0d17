"""A dataset's stored files, as the core's reader takes them."""

from sigatlas.core.expression.reading.upload import Upload
from sigatlas.core.io.files import InputFile
from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.server import storage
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
