"""The findings in plain words, for the page, the terminal and the report alike."""

from collections.abc import Iterable

import pandas as pd

from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.top_genes import fold
from sigatlas.core.signatures.selection import MIN_SIGNATURE_SIZE
from sigatlas.core.stats.adjustment import SIGNIFICANCE

_NAMED = 3


def sentences(findings: Findings) -> list[str]:
    """A short paragraph for each step whose result is there. The first is the answer."""
    signatures, genes = [], []
    if findings.signature_results:
        details = [_from_changes(findings), _specificity(findings), _others(findings)]
        signatures = [_strongest(findings), " ".join(filter(None, details))]
    if findings.is_told_in_full:
        genes = [_genes(findings), _gene_sets(findings)]
    is_answered = len(findings.short_list) or findings.genes.changed.empty
    paragraphs = [
        *([*signatures, *genes] if is_answered else [*genes, *signatures]),
        findings.failures.get("search") or _look_alikes(findings),
        findings.failures.get("processes") or _processes(findings),
    ]
    return list(filter(None, paragraphs))


def _joined(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _genes(findings: Findings) -> str:
    top, directions = findings.top_genes, findings.directions
    examples = [
        f"{word.capitalize()}: "
        + _joined(rows["label"][:_NAMED] + " (" + rows["difference"][:_NAMED].map(fold) + ")")
        + "."
        for word, rows in ((directions.up, top.up), (directions.down, top.down))
        if len(rows)
    ]
    if not findings.genes.is_tested:
        opening = (
            f"There are no p-values for the {top.tested:,} genes, so their largest changes "
            f"{directions.where} are only leads."
        )
    elif top.up_count + top.down_count:
        opening = (
            f"Of {top.tested:,} genes tested, {top.up_count:,} "
            f"{'is' if top.up_count == 1 else 'are'} {directions.up} and {top.down_count:,} "
            f"{directions.down} {directions.where} (q ≤ {SIGNIFICANCE})."
        )
    else:
        opening = f"None of the {top.tested:,} genes tested changed significantly."
    return " ".join([opening, *examples])


def _gene_sets(findings: Findings) -> str:
    if findings.gene_sets is None:
        return ""
    found, directions = findings.leading_sets, findings.directions
    if found.empty:
        return f"None of {len(findings.gene_sets):,} gene sets stands out."
    named = [
        f"“{name}” ({directions.word_for(nes)})" for name, nes in found["nes"][:_NAMED].items()
    ]
    if len(found) == 1:
        return f"One gene set stands out: {named[0]}."
    return f"The leading gene sets, of {len(found):,} that stand out, are {_joined(named)}."


def _from_changes(findings: Findings) -> str:
    if not findings.is_from_changes:
        return ""
    return "The table has no samples, so signatures were scored from its genes' changes."


def _strongest(findings: Findings) -> str:
    signatures, directions = findings.signatures, findings.directions
    if len(findings.short_list):
        first = findings.short_list.iloc[0]
        point = first.get("largest_at")
        peak = f", most of all at {directions.point_named(point)}" if point else ""
        return (
            f"The strongest change is in the signature “{first['label']}”, which is "
            f"{directions.word_for(first['difference'])} {directions.where}{peak}."
        )
    if not findings.is_tested:
        return (
            "These samples allow no test, which needs replicates that vary. The largest "
            "differences come first; read them as leads, not findings."
        )
    if (signatures["q"] <= SIGNIFICANCE).any():
        return (
            "No signature changed convincingly. Some have a low q, but are too small, miss your "
            "cut-off or have too few replicates to rule out chance."
        )
    remedy = "The samples' values" if findings.is_from_changes else "More replicates"
    return (
        f"No signature of {MIN_SIGNATURE_SIZE} or more genes changed significantly. {remedy} "
        "would make smaller changes detectable."
    )


def _specificity(findings: Findings) -> str:
    if not findings.specificity or findings.short_list.empty:
        return ""
    first, concepts = findings.short_list.iloc[0], findings.specificity.concepts
    if first["breadth"] == "unknown":
        return ""
    counts = f"it moves in {first['moved']:,} of {first['contrasts']:,} contrasts"
    under = concepts["name"][concepts["signature"] == first.name].head(2)
    where = (
        f", most of all under {_joined(under)}"
        if len(under) and first["breadth"] == "specific"
        else ""
    )
    return f"That is a {first['breadth']} response: across the libraries {counts}{where}."


def _others(findings: Findings) -> str:
    others, directions = findings.short_list[1:], findings.directions
    untested = int(findings.signatures["difference"].isna().sum())
    text = ""
    if 0 < len(others) <= _NAMED and findings.is_told_in_full:
        pairs = others[["label", "difference"]].itertuples(index=False)
        named = (f"“{label}” ({directions.word_for(change)})" for label, change in pairs)
        text = f"The short list also has {_joined(named)}."
    elif len(others):
        highest_first = others["difference"].sort_values(ascending=False)
        sides = highest_first.map(directions.word_for).value_counts(sort=False)
        counts = _joined(f"{count} {word}" for word, count in sides.items())
        text = f"The short list has {len(others)} more: {counts}."
    if untested:
        text += (
            f" With under half of their genes measured, {untested:,} others could not be tested."
        )
    return text.strip()


def _look_alikes(findings: Findings) -> str:
    if findings.matches is None:
        return ""
    clauses = []
    for direction, verb in (("similar", "resembles"), ("opposite", "is the opposite of")):
        titles = "“" + findings.closest(direction)["title"].head(1) + "”"
        if names := [*findings.leading(direction)["name"]] or [*titles]:
            clauses.append(f"{verb} {_joined(names)}")
    if not clauses:
        return f"None of {len(findings.matches):,} contrasts in the libraries matches convincingly."
    return f"Among other experiments, this {', and '.join(clauses)}."


def _processes(findings: Findings) -> str:
    if findings.processes is None:
        return ""
    if findings.processes.empty:
        return "No known process explains which genes changed."
    named = [f"{term} ({_side(row)})" for term, row in findings.processes[:_NAMED].iterrows()]
    more = len(findings.processes) - len(named)
    rest = [f"{more} more {'process' if more == 1 else 'processes'}"] * bool(more)
    return f"The changed genes are best explained by {_joined([*named, *rest])}."


def _side(process: pd.Series) -> str:
    up, down = process["up"], process["down"]
    return "up" if up >= 3 * down else "down" if down >= 3 * up else "both ways"
