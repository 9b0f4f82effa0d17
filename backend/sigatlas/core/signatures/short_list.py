"""From the tests of all signatures to the few that are worth reading."""

from dataclasses import dataclass

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.signatures.extraction import Signatures
from sigatlas.core.signatures.redundancy import find_redundant
from sigatlas.core.stats.differential import strongest_first

FEW_SIGNATURES = 50
LEAST_MEASURED_SHARE = 0.5
# Many genes of a signature are silent in any one kind of cell, and their absence is no fault.
LEAST_EXPRESSED_SHARE = 0.25


@dataclass(frozen=True, repr=False)
class SignatureResults:
    """Which signatures changed. Every `difference` is treatment minus control."""

    activity: pd.DataFrame
    """Signature by sample. It has no columns if the signatures were scored from changes."""
    differential: pd.DataFrame
    """A row a signature: the non-redundant first, then the other selected, then the rest."""
    marginal: pd.DataFrame
    """A row for each ordered pair of selected signatures."""
    pathways: pd.DataFrame
    """A row for each gene set enriched in a selected signature."""
    method: list[str]
    """What was done, in sentences."""


def with_enough_genes(measured: pd.Series, signatures: Signatures) -> pd.Index:
    """The signatures with a large enough share of their genes `measured`."""
    least, words = LEAST_MEASURED_SHARE, "half of its genes measured"
    if signatures.in_log2:
        least, words = LEAST_EXPRESSED_SHARE, "a quarter of its genes expressed"
    if not (measured >= least).any():
        raise InputError(f"No signature can be tested, because none has {words}.")
    return measured.index[measured >= least]


def are_few(signatures: Signatures) -> bool:
    """Whether they need the extra care of a small model. ADAGE's analysis stays as published."""
    return len(signatures.names) < FEW_SIGNATURES and (signatures.is_signed or signatures.in_log2)


def in_reading_order(tests: pd.DataFrame, names: pd.Index, *, is_spline: bool) -> pd.DataFrame:
    """A row for each of `names`, from the tests that a `Selection` has marked."""
    tests = strongest_first(tests.reindex(names))
    # Within a front, all are significant, and the largest change is the one to read first.
    # So it is where a spline finds nothing, as a spline can miss a pulse of any size.
    by_size = tests["pareto_front"].notna()
    by_size |= is_spline and not by_size.any()
    tests = tests.assign(size=-tests["difference"].abs().where(by_size))
    tests = tests.sort_values(["pareto_front", "size"], kind="stable").drop(columns="size")
    return tests.assign(selected=tests["selected"].eq(True))


def with_short_list(
    tests: pd.DataFrame,
    marginal: pd.DataFrame,
    *,
    is_signed: bool,
    drivers: pd.Series,
    measured: pd.Series,
) -> pd.DataFrame:
    """The finished table of signatures, with the non-redundant ones marked and first."""
    redundant = find_redundant(marginal, is_signed=is_signed)
    redundant_with = pd.Series(redundant, dtype=str).reindex(tests.index)
    tests = tests.assign(
        non_redundant=tests["selected"] & redundant_with.isna(),
        redundant_with=redundant_with,
        drivers=drivers,
        measured=measured,
    )
    return tests.sort_values("non_redundant", ascending=False, kind="stable")
