"""A finished reading, to and from its stored tables."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.expression import dataset as core
from sigatlas.core.expression.normalising.kinds import Kind
from sigatlas.core.expression.quality import Quality
from sigatlas.core.expression.reading.choices import Choices
from sigatlas.core.expression.reading.sample_names import guess_control
from sigatlas.core.expression.reading.sheets import GROUP, with_edits
from sigatlas.core.expression.suspects import group_warnings
from sigatlas.core.progress import ignore_progress
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.design import Design
from sigatlas.server.api.pagination import records
from sigatlas.server.catalog.loading import load
from sigatlas.server.datasets.files import upload_of
from sigatlas.server.datasets.models import Reading
from sigatlas.server.datasets.serializers import SampleQuality
from sigatlas.server.jobs import lifecycle

MOST_CORRELATED_SAMPLES = 300


def as_tables(dataset: core.Dataset) -> dict[str, pd.DataFrame]:
    prepared = dataset.prepared
    about: dict[str, Any] = {"kind": prepared.kind, "route": prepared.route}
    about |= {"genes_measured": len(prepared.modelled), "genes_in_model": len(prepared.model.genes)}
    return {
        "values": prepared.values,
        "preparation": pd.DataFrame([about]),
        "samples": dataset.samples,
        "sources": dataset.sources.to_frame("source"),
        "receipt": dataset.receipt,
        "notes": pd.DataFrame({"note": dataset.notes}, dtype=str),
        **quality_tables(dataset.quality),
    }


def quality_tables(quality: Quality) -> dict[str, pd.DataFrame]:
    return {f"quality.{name}": table for name, table in vars(quality).items()}


def quality_in(tables: Mapping[str, pd.DataFrame]) -> Quality:
    return Quality(**{name: tables[f"quality.{name}"] for name in Quality.__match_args__})


def quality_plots(quality: Quality, names: pd.Index) -> dict[str, Any]:
    samples = quality.samples.loc[names].rename_axis("name").reset_index()
    shown = names[:MOST_CORRELATED_SAMPLES]
    return {
        "samples": records(samples, SampleQuality),
        "shares": quality.components["share"].tolist(),
        "correlation": quality.correlation.loc[shown, shown].to_numpy().tolist(),
    }


class ReadingResult:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._tables = tables = lifecycle.result(reading.job)
        self.preparation: dict[Any, Any] = tables["preparation"].to_dict("records")[0]
        self.quality = quality_in(tables)
        self.receipt = tables["receipt"]
        self.notes = tables["notes"]["note"].tolist()
        self.annotations = tables["samples"]
        self.sheet = with_edits(self.annotations, reading.dataset.edits)

    def prepared(self, design: Design) -> Prepared:
        """The design's samples as they were measured."""
        reading, kind = self._reading, self.preparation["kind"]
        assert reading.mlmodel, "A finished reading has a model."
        values = self._tables["values"] if "values" in self._tables else _read_again(reading, kind)
        model = load(reading.mlmodel).core
        return Prepared(values, model, kind, reading.choices["route"]).narrowed(design)

    def summary(self) -> dict[str, Any]:
        sources = self._tables["sources"]["source"]
        return {
            **self.preparation,
            "fates": self.receipt["fate"].value_counts().to_dict(),
            "notes": self.notes,
            "warnings": list(map(vars, group_warnings(self.quality, self.sheet[GROUP]))),
            "control": guess_control(self.sheet[GROUP].tolist()),
            "columns": self.sheet.columns.tolist(),
            "samples": [
                {"name": name, "source": sources[str(name)], "annotations": annotations}
                for name, annotations in self.sheet.to_dict("index").items()
            ],
        }

    def plots(self) -> dict[str, Any]:
        return quality_plots(self.quality, self.sheet.index)


@lru_cache(maxsize=1)
def _read_again(reading: Reading, kind: Kind) -> pd.DataFrame:
    """Storage format 1 kept only normalised values, so the measured ones come from the files."""
    if dict(reading.dataset.files.values_list("name", "sha256")) != reading.checksums:
        raise InputError(
            "The dataset's files have changed since. Start the analysis from its page."
        )
    assert reading.mlmodel
    upload, model = upload_of(reading.dataset), load(reading.mlmodel).core
    choices = replace(Choices(**reading.choices), kind=kind)
    survey = upload.survey(model.gene_index, choices)
    return core.dataset_from(upload, survey, model, choices, (), ignore_progress).prepared.values
