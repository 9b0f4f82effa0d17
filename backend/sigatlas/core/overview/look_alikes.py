"""The sentences about other experiments."""

import pandas as pd

from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.resemblance import CLOSE_AGREEMENT, closest_first, matching_studies
from sigatlas.core.overview.wording import joined

SAME_AGREEMENT = 0.95

_VERBS = {"similar": "resembles", "opposite": "is the opposite of"}


def look_alike_sentence(findings: Findings) -> str:
    if (matches := findings.matches) is None:
        return ""
    name = _supported if "agreement" in matches else _most_unusual
    named = {verb: name(findings, direction) for direction, verb in _VERBS.items()}
    if clauses := [f"{verb} {joined(names)}" for verb, names in named.items() if names]:
        return f"Among other experiments, this {', and '.join(clauses)}.{_same_samples(findings)}"
    opening = f"None of {len(matches):,} contrasts in the libraries matches convincingly."
    if (similar := findings.closest("similar")).empty:
        return opening
    return f"{opening} The nearest, {_titled(similar.iloc[0])}, shares only part of the change."


def _same_samples(findings: Findings) -> str:
    """Public samples that were processed anew give almost, but not quite, the library's list."""
    closest = findings.closest("similar")
    if "agreement" not in closest or not (closest["agreement"] >= SAME_AGREEMENT).any():
        return ""
    return f" {_titled(closest.iloc[0])} is so close that it may come from these same samples."


def _most_unusual(findings: Findings, direction: str) -> list[str]:
    """For a search that has no agreements."""
    titles = "“" + findings.closest(direction)["title"].head(1) + "”"
    return [*findings.leading(direction)["name"]] or [*titles]


def _supported(findings: Findings, direction: str) -> list[str]:
    """What several studies agree on, or one follows closely."""
    assert findings.matches is not None
    matches, concepts = closest_first(findings.matches, direction), findings.leading(direction)
    close = matches[matches["agreement"].abs() >= CLOSE_AGREEMENT]
    species = matches["organism_name"][matches["is_other_species"].astype(bool)].unique()
    names = []
    # A close match with no tag still comes before concepts that fit less well.
    if len(close) and not (concepts["agreement"] >= abs(close["agreement"].iloc[0])).any():
        names.append(_titled(close.iloc[0]))
        concepts = concepts[matching_studies(concepts) > 1]
    for (_, concept), count in zip(concepts.iterrows(), matching_studies(concepts), strict=True):
        where = f" in {joined(species, 'or')}" if concept["is_other_species"] else ""
        names.append(f"{concept['name']}{where} ({count} {'study' if count == 1 else 'studies'})")
    return names


def _titled(match: pd.Series) -> str:
    where = f" in {match['organism_name']}" if match.get("is_other_species") else ""
    return f"“{match['title']}”{where}"
