"""Taking a comparison through the search and MONA, without a server."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.mona.analysis import mona
from sigatlas.core.mona.responders import by_thresholds
from sigatlas.core.overview import processes
from sigatlas.core.overview.directions import Directions
from sigatlas.core.overview.findings import Findings
from sigatlas.core.progress import Progress, ignore_progress, part_of
from sigatlas.core.search.concepts import find_concepts
from sigatlas.core.search.derivation import contrast_of, design_key
from sigatlas.core.search.library import Library
from sigatlas.core.search.specificity import specificity
from sigatlas.core.signatures.comparison import Comparison
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.naming import suggest_labels
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.design import Design


def explain(
    model: Model,
    data: pd.DataFrame | Prepared,
    design: Design,
    comparison: Comparison,
    *,
    library: Library | None = None,
    organism: str = "",
    sets: Mapping[str, Iterable[str]] | None = None,
    groups: tuple[str, str] = ("the control", "the treatment"),
    seed: int = 0,
    progress: Progress = ignore_progress,
) -> Findings:
    """Search a `library` with what `compare` found, and explain its genes by some `sets`.

    `organism` is the model's slug in a library of several. Where one method has nothing to work
    on, the others still run, and the `gaps` say why.
    """
    labels = suggest_labels(model, symbols=model.gene_index.symbols)
    findings = Findings(comparison, labels, Directions.of(design, *groups))
    gaps = {}
    if library is not None:
        progress(0.0, "Searching the libraries")
        findings = replace(
            findings, specificity=specificity(library, model.signatures.sets, organism)
        )
        expression = comparison.expression
        try:
            query = contrast_of(comparison.genes, expression, design, organism)
            is_itself = library.contrasts["samples"] == design_key(expression, design)
            matches = library.search(query, leave_out=library.names[is_itself])
            matches = matches[matches["universe"] > 0]
            matches = matches.join(library.contrasts[["title", "context"]]).assign(
                is_own_study=False
            )
            concepts = find_concepts(library, matches).table
            findings = replace(findings, matches=matches, concepts=concepts)
        except InputError as error:
            gaps["search"] = str(error)
    if sets is not None:
        try:
            processes.changed_genes(comparison.genes)
            calls = by_thresholds(comparison.genes, processes.THRESHOLDS).calls
            level = {processes.LEVEL: calls.dropna().astype(bool).sort_index()}
            terms = mona(sets, level, seed=seed, progress=part_of(progress, 0.5, 1)).table()
            likely = processes.likely_processes(terms, sets, comparison.genes)
            findings = replace(findings, terms=terms, processes=likely)
        except InputError as error:
            gaps["processes"] = str(error)
    return replace(findings, gaps=gaps)
