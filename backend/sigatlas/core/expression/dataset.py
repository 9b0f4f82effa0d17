"""The one way from files to a prepared experiment, for the pages, the API, the CLI and Python."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, listing
from sigatlas.core.expression.quality import Quality, measure_quality
from sigatlas.core.expression.reading.choices import Choices
from sigatlas.core.expression.reading.matrix import Matrix
from sigatlas.core.expression.reading.sheets import (
    GROUP,
    JoinedSheet,
    Mismatch,
    join_sheet,
    with_groups,
)
from sigatlas.core.expression.reading.upload import Survey, Upload
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.translation import translate
from sigatlas.core.io.files import InputFile, Paths, files_at
from sigatlas.core.progress import Progress, ignore_progress, part_of
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.projection import Prepared, prepare


@dataclass(frozen=True)
class Dataset:
    prepared: Prepared
    samples: pd.DataFrame
    """By sample: its `group`, then whatever else the sheet or the files say about it."""
    sources: pd.Series
    """By sample, its heading or file name before tidying."""
    receipt: pd.DataFrame
    """Each input row's `fate`, `gene` and `detail`, then the imputed genes."""
    quality: Quality
    notes: list[str]
    """What the user should know about how the files were read."""
    ignored_columns: list[str]
    mismatch: Mismatch


def read_dataset(
    paths: Paths,
    model: Model,
    *,
    sheet: Path | str | None = None,
    mapping: Path | str | None = None,
    choices: Choices | None = None,
    progress: Progress = ignore_progress,
) -> Dataset:
    """Read an experiment from files, folders or archives, and prepare it for a model.

    `sheet` is a table with a row for each sample; samples that it lacks are left out.
    `mapping` is a table from the files' gene ids to the model's.
    """
    choices = choices or Choices()
    upload = upload_at(paths, sheet, mapping, part_of(progress, 0, 0.3))
    survey = upload.survey(model.gene_index, choices)
    return dataset_from(upload, survey, model, choices, (), part_of(progress, 0.3, 1))


def upload_at(
    paths: Paths, sheet: Path | str | None, mapping: Path | str | None, progress: Progress
) -> Upload:
    return Upload(
        files_at(paths),
        sheet=InputFile.at(sheet) if sheet else None,
        mapping=InputFile.at(mapping) if mapping else None,
        progress=progress,
    )


def dataset_from(
    upload: Upload,
    survey: Survey,
    model: Model,
    choices: Choices,
    other_organisms: Iterable[GeneIndex],
    progress: Progress,
) -> Dataset:
    matrix = upload.matrix(survey, part_of(progress, 0, 0.5), model.probe_target)
    progress(0.5, "Translating gene ids")
    translation = translate(matrix.ids, survey.index, model.genes)
    translation.require_enough(survey.index, other_organisms)

    sheet, notes = _find_sheet(upload, survey, matrix)
    mismatch = sheet.mismatch if sheet else Mismatch()
    notes += mismatch.notes
    left_out = {*choices.left_out, *mismatch.unlisted}
    samples = [sample for sample in matrix.samples if sample not in left_out]
    if len(samples) < 2:
        found = f"only {samples[0]}" if samples else "none"
        raise InputError(
            " ".join([f"A comparison needs two samples, and there is {found}.", *notes])
        )
    annotations = matrix.annotations.loc[samples]
    if sheet:
        known = annotations.drop(columns=sheet.annotations.columns, errors="ignore")
        annotations = sheet.annotations.join(known).drop(index=choices.left_out, errors="ignore")
    annotations = with_groups(annotations).rename_axis("sample")
    columns = pd.Index(matrix.samples).get_indexer(pd.Index(samples))
    values = matrix.values.T.compress(translation.is_used.to_numpy(), axis=1)[columns].T
    if (is_lost := _is_failed_group(values, annotations[GROUP][samples])).any():
        lost = np.array(samples)[is_lost].tolist()
        notes.append(f"Left out, as every gene has the same value there: {listing(lost)}.")
        values, annotations = values[:, ~is_lost], annotations.drop(index=lost)
        samples = [sample for sample in samples if sample not in lost]
    kind = (
        choices.kind or upload.known_kind(model.probe_target) or survey.guess_kind(values, matrix)
    )
    table = translation.merged(values, samples, add=kind == "counts")

    prepared = prepare(table, model, kind=kind, route=choices.route)
    progress(0.7, "Checking quality")
    return Dataset(
        prepared,
        annotations,
        pd.Series(matrix.sources, matrix.samples, str)[samples],
        translation.receipt(prepared.values.index, added=kind == "counts"),
        measure_quality(prepared.values, kind),
        notes + _coverage_notes(prepared),
        survey.ignored_columns,
        mismatch,
    )


def _is_failed_group(values: Floats, groups: pd.Series) -> np.ndarray:
    """Empty samples with no sound replicate. Losing them changes no group that can be compared."""
    is_empty = ~(np.fmin.reduce(values, initial=np.inf) < np.fmax.reduce(values, initial=-np.inf))
    is_lost = is_empty & ~groups.isin(set(groups[~is_empty]) - {""}).to_numpy()
    return np.asarray(is_lost & (groups[~is_lost].nunique() > 1))


def _find_sheet(
    upload: Upload, survey: Survey, matrix: Matrix
) -> tuple[JoinedSheet | None, list[str]]:
    """The sheet that was given as one or, failing that, any spare table that lists the samples."""
    joined = {}
    for table in upload.sheets or survey.others:
        with suppress(InputError):
            joined[table] = join_sheet(table, matrix.samples, matrix.sources)
    if upload.sheets and not joined:
        join_sheet(upload.sheets[0], matrix.samples, matrix.sources)
    fewest = 1 if upload.sheets else max(2, len(matrix.samples) / 2)
    usable = [table for table, sheet in joined.items() if len(sheet.annotations) >= fewest]
    best = max(usable, key=lambda table: len(joined[table].annotations), default=None)

    notes = []
    if unused := [table.name for table in survey.others if table is not best]:
        notes.append(f"Not used, as they hold no expression values: {listing(unused)}.")
    return None if best is None else joined[best], notes


def _coverage_notes(prepared: Prepared) -> list[str]:
    measured, total = len(prepared.modelled), len(prepared.model.genes)
    if measured >= 0.8 * total:
        return []
    return [
        f"Only {measured:,} of the model's {total:,} genes were found. The rest are imputed, and "
        "a signature with under half of its genes measured is not tested."
    ]
