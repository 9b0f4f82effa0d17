"""What a heading says of a test's results, whatever tool wrote it and whatever stands around it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd

from sigatlas.core.io.headings import squeezed
from sigatlas.core.io.tables import Table

Role = Literal["value", "p", "q", "direction", "level", "other"]
Base = Literal["log2", "log10", "ln", "linear", ""]

_TOKEN = re.compile(r"[^\W_](?:(?<![a-z\d])[A-Z]|[^\W_A-Z])*")
# Longest first, so that glued words such as log2foldchange come apart in one way.
_WORD = re.compile(
    r"bonferroni|difference|regulation|benjamini|corrected|direction|abundance|adjusted|estimate"
    r"|hochberg|negative|changes?|adjust|effect|values?|ratio|minus|log10|log2|l2fc|beta|coef|fold"
    r"|fwer|holm|diff|vals?|size|prob|log|adj|fdr|lfc|neg|avg|ln|fc|bh|te|p|q"
)
_SHORT_NAME = re.compile(r"[pq]+(fc|te|bh|ln|[pq])|(fc|te|bh|ln)[pq]")  # PFC is a tissue.
_FILLERS = {
    *("raw", "nominal", "unadjusted", "uncorrected", "student", "welch", "test", "wald", "of"),
    *("shrunk", "shrunken", "unshrunk", "unshrunken", "mle", "apeglm", "ashr", "abs", "absolute"),
    *("signed", "linear", "differential", "expression", "step", "results", "res", "significant"),
}
_TEST_NAME = re.compile(r"(?<=student)'s|(?<=welch)'s|\bt(?=-test)", re.IGNORECASE)
_ABOUT_A_STATISTIC = {
    *("se", "stderr", "error", "lower", "upper", "ci", "df", "rank", "variability", "weight"),
    *("count", "confidence", "statistic", "stat", "zscore", "pct", "detection"),
}
_LEVELS = {"basemean", "logcpm", "aveexpr", "level", "meanobs"}
_OTHER_STATISTICS = re.compile(
    r"lfcse|lfcstderr|stderr|stat|waldstats?|teststat|lr|(final|smooth)?sigmasq|(var|mean)obs"
    r"|techvar|seb|tau2|i2|(case|control)datacount|svalue|dispersion|deviance"
)
_BESIDE_A_TEST = re.compile(r"[abcfhkntzpq]|value[12]|score|t\W.*", re.IGNORECASE)
_FEWEST_SAMPLES_BESIDE_A_TEST = 4


@dataclass(frozen=True)
class Statistic:
    role: Role
    rank: int = 0
    """Of several columns for one role, the lowest is the best."""
    base: Base = ""
    """How a change is scaled. For a p-value, `log10` or nothing."""
    is_certain: bool = True
    """False for a heading such as Q or beta, which the values must bear out."""
    label: str = ""
    """The rest of the heading, which may name a comparison."""

    @property
    def key(self) -> str:
        return squeezed(self.label)


@lru_cache(maxsize=4096)
def statistic_named(heading: str) -> Statistic | None:
    """What the heading alone suggests.

    Examples
    --------
    >>> found = statistic_named("ko vs. wt - FDR p-value")
    >>> found.role, found.label
    ('q', 'ko vs. wt')
    """
    name = squeezed(heading)
    if name in _LEVELS:
        return Statistic("level")
    if _OTHER_STATISTICS.fullmatch(name) or name.startswith("expqvalue"):
        return Statistic("other")
    terms, label = _split(_TEST_NAME.sub("", heading[:200].replace("₂", "2").replace("₁₀", "10")))
    if about := _ABOUT_A_STATISTIC & {token.lower() for token in _TOKEN.findall(label)}:
        is_certain = bool(terms - {"p", "q", "te", "size"}) or "statistic" in about
        return None if about <= {"count", "weight"} and not terms else _other(is_certain)
    return _test(terms, label) or _change(terms, label, name) or _lesser(terms, label)


def _other(is_certain: bool) -> Statistic:
    return Statistic("other", is_certain=is_certain)


def _split(heading: str) -> tuple[set[str], str]:
    """The words of statistics in a heading, and the stretch of it that has all other words."""
    terms: set[str] = set()
    others = []
    for token in _TOKEN.finditer(heading):
        word = token[0].lower()
        if word in _FILLERS:
            terms.add(word)
        elif "".join(parts := _WORD.findall(word)) == word and not _SHORT_NAME.fullmatch(word):
            terms.update(part if part == "minus" else part.removesuffix("s") for part in parts)
        elif word in ("2", "10") and re.search(r"log\W?$", heading[: token.start()], re.I):
            terms.add(f"log{word}")
        else:
            others.append(token)
    label = heading[others[0].start() : others[-1].end()] if others else ""
    return terms, label if label.count("(") == 0 == label.count(")") else re.sub("[()]", "", label)


def _test(terms: set[str], label: str) -> Statistic | None:
    is_logged, has_value = bool(terms & {"log", "log10"}), bool(terms & {"val", "value"})
    base: Base = "log10" if is_logged else ""
    is_adjusted = bool(terms & {"adj", "adjust", "adjusted", "corrected", "bh", "benjamini"})
    if terms & {"bonferroni", "holm", "fwer"}:
        return Statistic("q", 4 + is_logged, base, label=label)
    if "fdr" in terms or ("p" in terms and is_adjusted):
        return Statistic("q", is_logged, base, label=label)
    is_change = bool(terms & {"fc", "fold", "ratio", "lfc"})
    for role, rank in (("q", 2), ("p", 0)):
        if role in terms and (has_value or (is_logged and not is_change)):
            return Statistic(role, rank + is_logged, base, label=label)  # type: ignore[arg-type]
    return None


def _change(terms: set[str], label: str, name: str) -> Statistic | None:
    is_fold = bool(terms & {"fc", "fold", "ratio"})
    is_unsigned = bool(terms & {"abs", "absolute"})
    bases: list[Base] = ["log2", "log10", "ln"]
    base = next((base for base in bases if base in terms), None)
    if name == "avglogfc":  # Before its version 4, Seurat took natural logarithms.
        base = "ln"
    if base or terms & {"log", "lfc", "l2fc"}:
        is_quotient = re.search(r"/|(?<![a-z])(vs|over)(?![a-z])", label, re.IGNORECASE)
        if is_fold or is_quotient or terms & {"lfc", "l2fc", "change", "diff", "difference"}:
            # The samples of two-colour arrays are log ratios too.
            is_certain = not label or bool(terms & {"fc", "fold", "lfc", "l2fc"})
            return Statistic("value", 2 * is_unsigned, base or "log2", is_certain, label)
        return None if label else Statistic("value", 4, base or "log2", is_certain=False)
    if is_fold:
        # FC_1 may be a sample.
        is_certain = not label or {"fold", "change"} <= terms
        return Statistic("value", 1 + 2 * is_unsigned, "linear", is_certain, label)
    if terms & {"difference", "diff", "coef", "estimate", "effect", "beta", "te"}:
        return Statistic("value", 4, "", "difference" in terms, label)
    return None


def _lesser(terms: set[str], label: str) -> Statistic | None:
    if terms & {"direction", "regulation", "change", "results", "res", "significant"}:
        return Statistic("direction", is_certain=False, label=label)
    if "q" in terms:
        return Statistic("q", 6, is_certain=False, label=label)
    if terms & {"p", "prob"}:
        return Statistic("p", 6, is_certain=False, label=label)
    return None


def statistics_of(table: Table) -> dict[int, Statistic]:
    """By column, what the headings suggest together or, without any, what the shape does."""
    if not table.has_header:
        return _deseq2_by_shape(table)
    named = enumerate(map(statistic_named, table.header))
    found = {column: statistic for column, statistic in named if statistic}
    names = [squeezed(heading) for heading in table.header]
    if {"b", "seb"} <= set(names):  # sleuth
        found[names.index("b")] = Statistic("value", base="ln")
    return found


def _deseq2_by_shape(table: Table) -> dict[int, Statistic]:
    """Galaxy writes the mean, change, standard error, Wald statistic, p and adjusted p."""
    if not set(range(1, 7)) <= table.numeric:
        return {}
    values = table.numbers(range(1, 7), [""] * len(table), matters=lambda name: False)
    mean, change, error, wald, p, q = pd.DataFrame(values).dropna().to_numpy().T
    is_possible = (mean >= 0) & (error > 0) & (p >= 0) & (p <= q) & (q <= 1)
    if not (len(p) and is_possible.all() and np.mean(change * wald >= 0) > 0.9):
        return {}
    change_and_more = [Statistic("level"), Statistic("value", base="log2"), _other(True)]
    return dict(enumerate([*change_and_more, _other(True), Statistic("p"), Statistic("q")], 1))


def result_columns(table: Table) -> dict[str, int]:
    """Where the table surely has a `difference`, a `p` and a `q`, for those that it has."""
    best_last = sorted(statistics_of(table).items(), key=lambda item: (-item[1].rank, -item[0]))
    tests = [found for _, found in best_last if found.role in ("p", "q")]
    has_sure_test = any(found.is_certain for found in tests)

    def counts(found: Statistic) -> bool:
        if found.role == "value" and not found.is_certain:
            keys = {test.key for test in tests if not test.key.isdecimal()}
            return has_sure_test or found.key in keys or (bool(found.base) and "" in keys)
        return found.is_certain or _is_bare_test(found)

    return {
        "difference" if found.role == "value" else found.role: column
        for column, found in best_last
        if found.role in ("value", "p", "q") and counts(found)
    }


def _is_bare_test(found: Statistic) -> bool:
    return found.role != "value" and not found.label


def is_statistic(heading: str) -> bool:
    """Doubtful headings are left out, because samples are called P, Q and FC_1 too."""
    found = statistic_named(heading)
    return found is not None and found.is_certain


def holds_results(table: Table, samples: list[int]) -> bool:
    """Whether a table is another tool's test, given the columns that could be its samples."""
    roles = result_columns(table)
    statistics = statistics_of(table)
    tests = [found for found in statistics.values() if found.role in ("p", "q")]
    if not any(found.is_certain or "difference" in roles for found in tests):
        has_change = any(found.role == "value" and found.base for found in statistics.values())
        return (bool(roles) or has_change) and len(samples) < 2
    left = [c for c in samples if not is_beside_a_test(table.header[c], statistics.get(c))]
    return len(left) < _FEWEST_SAMPLES_BESIDE_A_TEST


def is_beside_a_test(heading: str, statistic: Statistic | None) -> bool:
    """Whether a column is a part of the test, in a table that is known to have one."""
    if statistic is not None:
        return statistic.is_certain or not statistic.label.isdecimal()
    return bool(_BESIDE_A_TEST.fullmatch(heading.replace("value_", "value")))
