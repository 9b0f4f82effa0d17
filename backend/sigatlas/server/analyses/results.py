"""A finished job's tables, joined to the catalog for the API."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from sigatlas.core.signatures.comparison import Comparison
from sigatlas.core.stats.clustering import Clustering, cluster
from sigatlas.server.analyses.models import Analysis, Heatmap
from sigatlas.server.api.pagination import records
from sigatlas.server.catalog.loading import LoadedModel, load
from sigatlas.server.catalog.rows import SampleRow, SignatureRow
from sigatlas.server.datasets.results import quality_in
from sigatlas.server.jobs import lifecycle

# A page asks for several parts of one result at once.
_finished = lru_cache(maxsize=8)(lifecycle.result)


_SENTENCES = ("method", "notes")


def as_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    return {
        name: pd.DataFrame({"text": part}, dtype=str) if name in _SENTENCES else part
        for name, part in vars(comparison).items()
    }


class AnalysisResult:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, tables = analysis, _finished(analysis.job)
        parts: dict[str, Any] = {name: tables[name] for name in Comparison.__match_args__}
        parts |= {name: tables[name]["text"].tolist() for name in _SENTENCES}
        self.comparison, self.gsea_table = Comparison(**parts), tables["gsea"]
        self.quality = quality_in(tables) if analysis.design else None
        self.model = load(analysis.mlmodel)
        differential = self.comparison.differential
        self.selected = differential.index[differential["selected"]]

    def signatures(self) -> pd.DataFrame:
        table = _completed(self.comparison.differential).join(self.signature_rows)
        symbols = self.model.compendium.organism.symbols
        return table.assign(
            redundant_with=self._ids(table["redundant_with"]).astype("Int64"),
            drivers=table["drivers"].map(lambda tags: [symbols[tag] for tag in tags.split()]),
        )

    def genes(self) -> pd.DataFrame:
        genes = _completed(self.comparison.genes).join(self.model.compendium.organism.genes)
        return genes.assign(signatures=self.model.signatures_of(genes.index))

    def pathways(self) -> pd.DataFrame:
        table = _completed(self.comparison.pathways).reset_index()
        return table.assign(signature=self._ids(table["signature"]), name=table["set"])

    def gsea(self) -> pd.DataFrame:
        table = self.gsea_table.reset_index(names="name")
        return table.assign(signature=self._ids(table["signature"]).astype("Int64"))

    def overlap(self) -> dict[str, Any]:
        marginal = self.comparison.marginal
        pairs = pd.MultiIndex.from_product([self.selected, self.selected])
        cells = marginal.reindex(pairs)
        shape = len(self.selected), len(self.selected)
        q = cells["q"].to_numpy().reshape(shape)
        return {
            "signatures": records(self.model.signatures.loc[self.selected], SignatureRow),
            "shared": cells["shared"].to_numpy().reshape(shape).tolist(),
            "marginal_q": np.where(np.isnan(q), np.array(None), q).tolist(),
        }

    def activity(self) -> dict[str, Any]:
        activity = self.comparison.activity.loc[self.selected]
        samples = (
            self._uploaded_samples() if self.analysis.design else self.model.compendium.samples
        )
        return _matrix(self.model, samples, activity, cluster(activity))

    def _uploaded_samples(self) -> pd.DataFrame:
        sheet = pd.DataFrame(self.analysis.sheet)
        summary = [", ".join(dict.fromkeys(filter(None, row))) for row in sheet.to_numpy()]
        return sheet.assign(
            sample=None, name=sheet.index, condition=sheet["group"], summary=summary
        )

    def _ids(self, names: pd.Series) -> pd.Series:
        return names.map(self.signature_rows["signature"])

    @cached_property
    def signature_rows(self) -> pd.DataFrame:
        return self.model.signatures


def _completed(tests: pd.DataFrame) -> pd.DataFrame:
    """With the columns that only some designs have."""
    return tests.assign(**{name: np.nan for name in ("F", "largest_at") if name not in tests})


def heatmap_matrix(heatmap: Heatmap) -> dict[str, Any]:
    tables = lifecycle.result(heatmap.job)
    clustering = Clustering(tables["rows"]["order"].tolist(), tables["columns"]["order"].tolist())
    model = load(heatmap.mlmodel)
    return _matrix(model, model.compendium.samples, tables["activity"], clustering)


def _matrix(
    model: LoadedModel, samples: pd.DataFrame, activity: pd.DataFrame, clustering: Clustering
) -> dict[str, Any]:
    return {
        "signatures": records(model.signatures.loc[activity.index], SignatureRow),
        "samples": records(samples.loc[activity.columns], SampleRow),
        "activity": activity.to_numpy().tolist(),
        "means": activity.mean(axis=1).tolist(),
        "signature_order": clustering.row_order,
        "sample_order": clustering.column_order,
    }
