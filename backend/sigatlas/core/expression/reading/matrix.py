"""The numbers in one or more tables, as row by sample."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Floats, require_measurable
from sigatlas.core.errors import InputError, require_unique
from sigatlas.core.expression.reading.columns import Roles
from sigatlas.core.expression.reading.sample_names import (
    from_headings,
    from_paths,
    without_replicate,
)
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.io import limits
from sigatlas.core.progress import Progress

_ANTISENSE = ("anti-sense", "antisense")
_LIKE_AN_ID = re.compile(r"[^\s\d]*\d\S*")


@dataclass(frozen=True)
class Matrix:
    ids: list[str]
    """As the file has them, repeats and blanks included."""
    samples: list[str]
    sources: list[str]
    """Each sample's heading or file name before it was tidied."""
    values: Floats
    annotations: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Whatever the files themselves say about the samples."""


def read_matrix(tables: Sequence[Roles], index: GeneIndex | None, progress: Progress) -> Matrix:
    """Several tables are joined by gene id. A gene that one of them lacks is NaN there."""
    count = sum(len(roles.having("sample")) for roles in tables if roles.samples_in == "columns")
    limits.require_at_most(count, limits.MAX_SAMPLES, "samples", "The upload")
    parts: list[Matrix] = []
    for done, roles in enumerate(tables):
        progress(done / len(tables), f"Reading {roles.table.name}")
        parts.append(_read(roles, index, known_ids=parts[0].ids if parts else []))
        require_measurable(parts[-1].values, roles.table.name)
        roles.table.release()

    sources = [source for part in parts for source in part.sources]
    samples = from_headings(sources)
    is_unnamed = len(set(samples)) < len(samples) or not all(r.table.has_header for r in tables)
    if len(tables) == len(samples) > 1 and is_unnamed:
        sources = [roles.table.name for roles in tables]
        samples = _titles(tables)
    elif len(set(samples)) < len(samples) and not any(map(without_replicate, samples)):
        # With a table for each condition, the headings may only number the replicates.
        titled = zip(_titles(tables), parts, strict=True)
        sources = samples = [f"{title}_{name}" for title, part in titled for name in part.samples]
    require_unique(samples, "sample names")
    ids, values = _joined(parts)
    annotations = pd.concat([part.annotations for part in parts]).fillna("")
    return Matrix(ids, samples, sources, values, annotations.set_axis(samples))


def _titles(tables: Sequence[Roles]) -> list[str]:
    worksheets = [roles.table.worksheet for roles in tables]
    if all(worksheets) and len(set(worksheets)) == len(tables):
        return worksheets
    return from_paths([roles.table.name for roles in tables])


def _with_strands(roles: Roles, ids: list[str]) -> list[str]:
    """READemption gives each gene a second row, for the reads of the other strand."""
    for column in roles.having("ignored"):
        if {"sense"} <= set(roles.table.first_cells(column)) <= {"sense", *_ANTISENSE}:
            pairs = zip(ids, roles.table.text(column).tolist(), strict=True)
            return [f"antisense: {id_}" if way in _ANTISENSE else id_ for id_, way in pairs]
    return ids


def _read(roles: Roles, index: GeneIndex | None, known_ids: list[str]) -> Matrix:
    table, columns = roles.table, roles.having("sample")
    names, headings = table.text(roles.having("id")[0]).tolist(), list(map(table.heading, columns))
    if roles.samples_in == "columns":

        def is_gene(id_: str) -> bool:
            """A footnote or a repeated header is no reason to refuse the file."""
            is_like_an_id = _LIKE_AN_ID.fullmatch(id_) and id_ not in table.header
            return bool(is_like_an_id or (index and index.match(id_).genes))

        values = table.numbers(columns, names, matters=is_gene)
        names = _with_strands(roles, names)
        ids = known_ids if names == known_ids else names
        return Matrix(ids, headings, headings, values, pd.DataFrame(index=headings))
    limits.require_at_most(len(names), limits.MAX_SAMPLES, "samples", table.name)
    if not all(names):
        raise InputError(f"A row of {table.name} has no sample name.")
    described = {table.heading(c): table.text(c).tolist() for c in roles.having("ignored")[:50]}
    values = table.numbers(columns, names).T
    return Matrix(headings, names, names, values, pd.DataFrame(described, index=names))


def _joined(parts: Sequence[Matrix]) -> tuple[list[str], Floats]:
    if all(part.ids is parts[0].ids for part in parts):
        values = [part.values for part in parts]
        return parts[0].ids, np.hstack(values) if len(parts) > 1 else values[0]
    rows: dict[tuple[str, int], int] = {}
    places = [np.array([rows.setdefault(key, len(rows)) for key in _keys(p.ids)]) for p in parts]
    starts = np.cumsum([0, *(len(part.samples) for part in parts)])
    limits.require_table_size(len(rows), int(starts[-1]), "Joined, the upload")
    joined = np.full((len(rows), starts[-1]), np.nan)
    for part, place, start in zip(parts, places, starts, strict=False):
        joined[place, start : start + len(part.samples)] = part.values
    return [id_ for id_, _ in rows], joined


def _keys(ids: Sequence[str]) -> list[tuple[str, int]]:
    """The second row with an id joins the second with that id in the other tables."""
    seen: Counter[str] = Counter()
    keys = []
    for id_ in ids:
        keys.append((id_, seen[id_]))
        seen[id_] += 1
    return keys
