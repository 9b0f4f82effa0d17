"""Telling whether two copies of a pack have the same genes, sets and descriptions."""

import hashlib
import json

import pandas as pd

from sigatlas.core.packs.annotations import experiments_of
from sigatlas.core.packs.pack import Pack


def checksum(pack: Pack) -> str:
    """Of all but its matrices, models and libraries, in a form that exporting does not change."""
    manifest, example = pack.manifest, pack.manifest.example
    contents: list[object] = [_cells(genes) for genes in pack.gene_tables.values()]
    if manifest.compendium:
        descriptions = {
            "organism": manifest.organism.model_dump(exclude={"genes"}),
            "compendium": manifest.compendium.model_dump(),
            "example": example and example.model_dump(exclude={"file", "sheet"}),
        }
        contents = [
            descriptions,
            *contents,
            _cells(pack.samples.drop(columns="experiment").assign(summary=pack.summaries)),
            [sorted(keys) for keys in experiments_of(pack.samples)],
            _cells(pack.annotations.experiments),
        ]
    if manifest.compendium or pack.gene_sets:
        collections = pack.gene_sets.items()
        contents.append(
            {title: sorted((s.name, sorted(s.genes)) for s in sets) for title, sets in collections}
        )
    for title, sets in sorted(pack.gene_sets.items()):
        if signs := {found.name: found.signs for found in sets if found.signs}:
            contents.append({title: signs})
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


def _cells(table: pd.DataFrame) -> list[tuple[str, str, str]]:
    table = table.rename(index=str, columns=str).sort_index().sort_index(axis=1)
    columns = table.columns.tolist()
    return [
        (row, column, text)
        for row, texts in zip(table.index.tolist(), table.to_numpy(object).tolist(), strict=True)
        for column, text in zip(columns, texts, strict=True)
        if text
    ]
