"""From a comparison's results to a contrast, and the keys that tell comparisons apart."""

import hashlib
from collections.abc import Iterable

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.search.contrast import LARGEST_P, LEAST_FOLD_CHANGE, Contrast
from sigatlas.core.search.library import FEWEST_GENES
from sigatlas.core.stats.design import Design


def study_names(experiments: pd.DataFrame) -> pd.Series:
    """By key: the accession, and the key too where several experiments share one."""
    accessions = experiments["accession"]
    is_own = (accessions != "") & ~accessions.duplicated(keep=False)
    return accessions.where(is_own, (accessions + " " + experiments.index).str.strip())


def samples_key(control: Iterable[str], treatment: Iterable[str]) -> str:
    """The same for the same two groups, whichever way round."""
    groups = sorted(sorted(group) for group in (control, treatment))
    return hashlib.sha256(repr(groups).encode()).hexdigest()[:32]


def design_key(expression: pd.DataFrame, design: Design) -> str:
    """By the samples' values, because compendia repeat samples under other names."""
    control, treatment = (
        [
            hashlib.sha256(expression[name].round(6).to_numpy().tobytes()).hexdigest()
            for name in group
        ]
        for group in (design.control, design.treatment)
    )
    return samples_key(control, treatment)


def contrast_of(
    tests: pd.DataFrame, expression: pd.DataFrame | None, design: Design, organism: str = ""
) -> Contrast:
    """From the genes of a comparison. `expression` tells which of them are faint."""
    levels = None
    if expression is not None:
        groups = {"control": design.control, "treatment": design.treatment}
        levels = pd.DataFrame({n: expression[list(own)].mean(axis=1) for n, own in groups.items()})
    contrast = Contrast.from_tests(tests, levels=levels, organism=organism)
    if len(contrast.values) < FEWEST_GENES:
        raise InputError(
            f"Under {FEWEST_GENES} genes have p ≤ {LARGEST_P} and change {LEAST_FOLD_CHANGE}-fold."
        )
    return contrast
