"""The sentences about programs and their regulators."""

import pandas as pd

from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.top_genes import fold
from sigatlas.core.overview.wording import NAMED, joined, percent
from sigatlas.core.signatures.selection import MIN_SIGNATURE_SIZE
from sigatlas.core.stats.adjustment import SIGNIFICANCE

LITTLE_EXPLAINED = 0.2


def program_paragraphs(findings: Findings) -> list[str]:
    """The answer, and then its details."""
    if not findings.signature_results:
        return []
    parts = [_size, _specificity, _others, _coverage, _from_changes, _untested]
    details = " ".join(filter(None, (tell(findings) for tell in parts)))
    if findings.short_list.empty and findings.has_folds:
        return [f"{_strongest(findings)} {details}".strip()]
    return [_strongest(findings), details]


def regulator_sentence(findings: Findings) -> str:
    named, directions = findings.leading_regulators["activity"][:NAMED], findings.directions
    if named.empty:
        return ""
    clauses = []
    for is_up in dict.fromkeys(named > 0):
        names = named.index[(named > 0) == is_up]
        if directions.are_levels:
            state = f"{'is' if len(names) == 1 else 'are'} {'more' if is_up else 'less'} active"
            clauses.append(f"{joined(names)} {state}")
        else:
            word = directions.up if is_up else directions.down
            clauses.append(f"the activity of {joined(names)} is {word}")
    clauses[0] += f" {directions.where}"
    return f"Judging by their target genes, {', and '.join(clauses)}."


def _strongest(findings: Findings) -> str:
    signatures, directions = findings.signatures, findings.directions
    caution = (
        "These samples allow no test, which needs replicates that vary. The largest "
        "differences come first; read them as leads, not findings."
    )
    if len(findings.short_list):
        first = findings.short_list.iloc[0]
        point = first.get("largest_at")
        peak = f", most of all at {directions.point_named(point)}" if point else ""
        answer = (
            f"The strongest change is in the signature “{first['label']}”, which is "
            f"{directions.word_for(first['difference'])} {directions.where}{peak}."
        )
        return answer if findings.is_tested else f"{answer} {caution}"
    if not findings.is_tested:
        return caution
    if (signatures["q"] <= SIGNIFICANCE).any():
        small = "are too small" + ", explain too little of the change" * findings.has_folds
        return (
            f"No signature changed convincingly. Some have a low q, but {small}, miss your "
            "cut-off or have too few replicates to rule out chance."
        )
    remedy = "The samples' values" if findings.is_from_changes else "More replicates"
    return (
        f"No signature of {MIN_SIGNATURE_SIZE} or more genes changed significantly. {remedy} "
        "would make smaller changes detectable."
    )


def _size(findings: Findings) -> str:
    if findings.short_list.empty or not findings.has_folds:
        return ""
    first = findings.short_list.iloc[0]
    text = f"Its genes change {fold(first['log2_change'])} on average"
    if pd.notna(first["explained"]):
        text += f", and it accounts for {percent(first['explained'])} of the whole change"
    if not (others := findings.stood_for(first)):
        return f"{text}."
    if len(others) > 1:
        return f"{text}. It also stands for {len(others)} overlapping signatures."
    other = "an overlapping signature" if others == [first["label"]] else f"“{others[0]}”"
    return f"{text}. It also stands for {other}."


def _specificity(findings: Findings) -> str:
    if not findings.specificity or findings.short_list.empty:
        return ""
    first, concepts = findings.short_list.iloc[0], findings.specificity.concepts
    if first["breadth"] == "unknown":
        return ""
    counts = f"it moves in {first['moved']:,} of {first['contrasts']:,} contrasts"
    under = concepts["name"][concepts["signature"] == first.name].head(2)
    # A concept is listed only if most of its contrasts move it, so it may not be the main cause.
    link = "such as those of" if findings.has_folds else "most of all under"
    where = f", {link} {joined(under)}" if len(under) and first["breadth"] == "specific" else ""
    return f"That is a {first['breadth']} response: across the libraries {counts}{where}."


def _others(findings: Findings) -> str:
    others = findings.short_list[1:]
    if others.empty:
        return ""
    if not findings.has_folds:
        highest_first = others["difference"].sort_values(ascending=False)
        sides = highest_first.map(findings.directions.word_for).value_counts(sort=False)
        counts = joined(f"{count} {word}" for word, count in sides.items())
        return f"The short list has {len(others)} more: {counts}."
    # Parts of one regulon share the start of their names, and would say one thing three times.
    subjects = findings.short_list["label"].str.split(" · ").str[0]
    shown = findings.short_list[~subjects.duplicated()][1:NAMED]
    named = [_in_brief(findings, program) for _, program in shown.iterrows()]
    if not named:
        return f"The short list has {len(others)} more of “{subjects.iloc[0]}”."
    more = [f"{len(others) - len(named)} more"] * (len(others) > len(named))
    return f"The short list also has {joined([*named, *more])}."


def _in_brief(findings: Findings, program: pd.Series) -> str:
    size, word = fold(program["log2_change"]), findings.directions.word_for(program["difference"])
    facts = [f"{size} {word}" if findings.directions.are_levels else f"{word}, {size}"]
    if pd.notna(program["explained"]):
        facts.append(f"{percent(program['explained'])} of the change")
    if others := findings.stood_for(program):
        facts.append(f"standing for {len(others)} more")
    return f"“{program['label']}” ({', '.join(facts)})"


def _coverage(findings: Findings) -> str:
    if not findings.has_folds or (shares := findings.short_list["explained"].dropna()).empty:
        return ""
    total = [f"Together they account for {percent(shares.sum())}."] * (len(shares) > 1)
    advice = "Most of the change lies outside the short list, so read the genes too."
    return " ".join([*total, *[advice] * bool(shares.sum() < LITTLE_EXPLAINED)])


def _from_changes(findings: Findings) -> str:
    if not findings.is_from_changes:
        return ""
    return "The table has no samples, so signatures were scored from its genes' changes."


def _untested(findings: Findings) -> str:
    if not (count := int(findings.signatures["difference"].isna().sum())):
        return ""
    if findings.has_folds:
        return f"Too few genes were measured to test {count:,} of the signatures."
    return f"With under half of their genes measured, {count:,} others could not be tested."
