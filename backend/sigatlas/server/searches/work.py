"""What a worker does to search."""

import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.progress import Progress, part_of
from sigatlas.core.search.concepts import find_concepts
from sigatlas.core.search.look_alikes import score_others
from sigatlas.server.jobs.models import Job
from sigatlas.server.library.loading import MOST_PAIRS_WHILE_WAITING, load_libraries
from sigatlas.server.searches import snapshot
from sigatlas.server.searches.models import Search
from sigatlas.server.searches.services import query_of


def run_search(job: Job, progress: Progress) -> dict[str, pd.DataFrame]:
    return search_tables(job.search, progress)


def search_tables(search: Search, progress: Progress) -> dict[str, pd.DataFrame]:
    """Every library is scored, as that tells best what is usual. Then the chosen ones are kept."""
    progress(0.0, "Opening the libraries")
    loaded = load_libraries()
    library, rows = loaded.searchable, loaded.rows
    is_itself = (rows["samples"] == str(search.identity)) | (rows.index == str(search.identity))
    itself = rows.index[is_itself & bool(search.identity)].tolist()
    query = query_of(search)
    # Studies are named as the viewer sees them, which for their own dataset is by its name.
    is_left_out = rows["study"].str.casefold().isin([name.casefold() for name in search.leave_out])
    scored, found = score_others(
        library,
        query,
        leave_out=[*search.leave_out, *rows.index[is_left_out], *itself],
        progress=part_of(progress, 0.2, 0.8),
    )
    copies = pd.Index(found, dtype=str).difference(itself)
    chosen = rows[rows["library"].isin(search.libraries)] if search.libraries else rows
    matches = scored[scored.index.isin(chosen.index)]
    if matches.empty:
        raise InputError(_why_nothing(search, chosen))
    progress(0.8, "Weighing the concepts")
    concepts = find_concepts(library, matches)
    notes = []
    studies = {name.casefold() for name in {*rows["study"], *rows["study_key"]}}
    if unknown := [study for study in search.leave_out if study.casefold() not in studies]:
        notes.append(
            f"No library has these studies, which were to be left out: {listing(unknown)}."
        )
    if loaded.missing_pairs > MOST_PAIRS_WHILE_WAITING:
        notes.append(
            "New contrasts are still being compared with the rest. Search again for a better order."
        )
    return {
        "matches": _as_stored(matches),
        "others": _as_stored(scored[~scored.index.isin(matches.index)]),
        "concepts": concepts.table,
        "votes": concepts.votes[["concept", "contrast"]],
        "notes": pd.DataFrame({"note": notes}, dtype=str),
        "copies": pd.DataFrame(index=copies),
        "links": snapshot.links_followed(),
        **snapshot.describe(loaded, scored.index.append(copies)),
        **snapshot.kept_pairs(loaded, query, matches),
    }


def _as_stored(matches: pd.DataFrame) -> pd.DataFrame:
    return matches.drop(columns="study").astype(float)  # Floats are stored as one array.


def _why_nothing(search: Search, chosen: pd.DataFrame) -> str:
    organism = search.organism.common_name
    if chosen.empty or organism in {*chosen["organism_name"]}:
        return "There is no contrast left to search in the chosen libraries."
    others = listing(chosen["organism_name"].unique())
    return f"There are no shared genes, as no orthologs link {organism} to {others}."
