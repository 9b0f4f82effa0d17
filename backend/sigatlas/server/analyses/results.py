"""A finished job's tables, as the API shows them."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from rest_framework.exceptions import NotFound, PermissionDenied

from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.signatures.comparison import Comparison
from sigatlas.core.stats.clustering import Clustering, cluster
from sigatlas.server.access.models import Role
from sigatlas.server.access.viewer import owner_of
from sigatlas.server.analyses.models import Analysis, Heatmap
from sigatlas.server.api.pagination import records
from sigatlas.server.catalog.loading import LoadedModel, load, load_compendium, load_organism
from sigatlas.server.catalog.rows import SampleRow, SignatureRow
from sigatlas.server.datasets.results import quality_in, quality_plots
from sigatlas.server.jobs import lifecycle

# A page asks for several parts of one result at once.
_finished = lru_cache(maxsize=8)(lifecycle.result)


_SENTENCES = ("method", "notes")


def as_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    return {
        name: pd.DataFrame({"text": part}, dtype=str) if name in _SENTENCES else part
        for name, part in vars(comparison).items()
    }


def signature_table(model: LoadedModel) -> pd.DataFrame:
    """What an analysis keeps of its model."""
    genes = model.members.groupby("signature")["gene"].agg("\t".join)
    table = model.signatures
    return table.assign(genes=genes.reindex(table.index, fill_value=""))


class AnalysisResult:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, tables = analysis, _finished(analysis.job)
        parts: dict[str, Any] = {name: tables[name] for name in Comparison.__match_args__}
        parts |= {name: tables[name]["text"].tolist() for name in _SENTENCES}
        self.comparison, self.gsea_table = Comparison(**parts), tables["gsea"]
        self.quality = quality_in(tables) if analysis.design else None
        self._tables, self.organism = tables, load_organism(analysis.organism)
        self.expression, differential = self.comparison.expression, self.comparison.differential
        self.selected = differential.index[differential["selected"]]

    def signatures(self) -> pd.DataFrame:
        table = _completed(self.comparison.differential).join(self.signature_rows)
        symbols = self.organism.symbols
        return table.assign(
            redundant_with=self._ids(table["redundant_with"]).astype("Int64"),
            drivers=table["drivers"].map(lambda tags: [symbols[tag] for tag in tags.split()]),
        )

    def genes(self) -> pd.DataFrame:
        genes = _completed(self.comparison.genes).join(self.organism.genes)
        holders = defaultdict(list)
        for signature, members in zip(self.signature_rows["signature"], self._members, strict=True):
            for gene in members:
                holders[gene].append(signature)
        genes = genes.assign(
            name=genes.index,
            symbol=genes.index.map(self.organism.symbols),
            level=self.expression.mean(axis=1),
        )
        return genes.assign(signatures=genes.index.to_series().map(holders.__getitem__))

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
            "signatures": records(self.signature_rows.loc[self.selected], SignatureRow),
            "shared": cells["shared"].to_numpy().reshape(shape).tolist(),
            "marginal_q": np.where(np.isnan(q), np.array(None), q).tolist(),
        }

    def activity(self) -> dict[str, Any]:
        activity = self.comparison.activity.loc[self.selected]
        samples = (
            self._uploaded_samples() if self.analysis.design else public_samples(self.analysis)
        )
        return _matrix(self.signature_rows, samples, activity, cluster(activity))

    def plots(self) -> dict[str, Any]:
        if not self.quality:
            raise NotFound("Only an analysis of uploaded samples has quality measures.")
        return quality_plots(self.quality, pd.Index(self.analysis.core_design.samples))

    @property
    def receipt(self) -> pd.DataFrame:
        if not self.analysis.design:
            raise NotFound("Only an analysis of uploaded samples has a receipt.")
        if not self.analysis.may_see_values:
            raise PermissionDenied("The receipt is part of a dataset that is not shared with you.")
        return self._tables["receipt"]

    @property
    def reading_notes(self) -> list[str]:
        return self._tables["reading_notes"]["note"].tolist()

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
        """As they were, but with any names that the analysis's owner may have given since."""
        rows, mlmodel = self._tables["signatures"].drop(columns="genes"), self.analysis.mlmodel
        owner = owner_of(self.analysis.job.sharing)
        if mlmodel and (
            owner.owns(mlmodel.sharing) if mlmodel.sharing else owner.has(Role.CURATOR)
        ):
            rows["label"] = load(mlmodel).signatures["label"]
        return rows

    @property
    def signature_sets(self) -> GeneSets:
        members = dict(zip(self._tables["signatures"].index, self._members, strict=True))
        genes = self.organism.genes.index
        return GeneSets.from_mapping(members, genes, min_size=0, max_size=len(genes))

    @property
    def _members(self) -> list[list[str]]:
        return [text.split("\t") if text else [] for text in self._tables["signatures"]["genes"]]


def public_samples(analysis: Analysis) -> pd.DataFrame:
    """By name, the samples of the compendium that it drew on."""
    assert analysis.compendium
    return load_compendium(analysis.compendium).samples


def _completed(tests: pd.DataFrame) -> pd.DataFrame:
    """With the columns that only some designs have."""
    return tests.assign(**{name: np.nan for name in ("F", "largest_at") if name not in tests})


def heatmap_matrix(heatmap: Heatmap) -> dict[str, Any]:
    tables = lifecycle.result(heatmap.job)
    clustering = Clustering(tables["rows"]["order"].tolist(), tables["columns"]["order"].tolist())
    model = load(heatmap.mlmodel)
    return _matrix(model.signatures, model.compendium.samples, tables["activity"], clustering)


def _matrix(
    signatures: pd.DataFrame, samples: pd.DataFrame, activity: pd.DataFrame, clustering: Clustering
) -> dict[str, Any]:
    return {
        "signatures": records(signatures.loc[activity.index], SignatureRow),
        "samples": records(samples.loc[activity.columns], SampleRow),
        "activity": activity.to_numpy().tolist(),
        "means": activity.mean(axis=1).tolist(),
        "signature_order": clustering.row_order,
        "sample_order": clustering.column_order,
    }
