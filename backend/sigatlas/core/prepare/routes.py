"""The ways from an experiment's values to a model's scale."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Floats, mean_of_known
from sigatlas.core.errors import InputError, listing, require_unique
from sigatlas.core.prepare import depth
from sigatlas.core.prepare.imputation import impute
from sigatlas.core.prepare.kinds import Kind, guess_kind, require_kind
from sigatlas.core.prepare.quantiles import mean_profile, quantile_normalise
from sigatlas.core.prepare.tdm import tdm
from sigatlas.core.signatures.model import Model

Route = Literal["centre", "quantile", "tdm", "none"]

SAME_PLATFORM_CORRELATION = 0.8
_MOST_TIES_AT_THE_FLOOR = 0.002
_LEVELLERS: dict[Kind, Callable[[Floats], Floats]] = {
    "counts": depth.log_counts,
    "linear": depth.level_linear,
    "log": depth.level_logs,
}


@dataclass(frozen=True)
class Prepared:
    """An experiment made ready for a model."""

    expression: pd.DataFrame
    """Normalised log2 values of the measured genes, with NaN for gaps."""
    scaled: pd.DataFrame
    """Every gene of the model on its 0 to 1 scale, with gaps imputed."""
    kind: Kind = "comparable"
    route: Route = "none"


def prepare(
    table: pd.DataFrame, model: Model, *, kind: Kind | None = None, route: Route | None = None
) -> Prepared:
    """Normalise a gene-by-sample table, scale it and impute its missing genes.

    `kind` and `route` are guessed if left out. `quantile` suits values from the compendium's
    own platform. `centre` suits all others: it corrects for depth and moves each gene's mean to
    its compendium mean, so differences are comparable with the compendium and levels are not.
    """
    require_unique(table.index, "genes")
    has_values = ~np.isnan(table.to_numpy(dtype=np.float64)).all(axis=1)
    is_measured = model.genes.isin(table.index[has_values])
    table = table.reindex(model.genes[is_measured])
    if table.empty:
        raise InputError(f"The table has none of the model's genes, such as {model.genes[0]}.")
    values = table.to_numpy(dtype=np.float64)
    kind = kind or guess_kind(values)
    _require_known(kind, route)
    require_kind(values, table.columns.tolist(), kind)
    compendium = model.compendium.to_numpy()
    means = compendium.mean(axis=1)[is_measured]
    route = route or _guess_route(values, kind, means)

    match route:
        case "none":
            normalised = values
        case "centre":
            normalised = _LEVELLERS[kind](values)
            normalised += (means - mean_of_known(normalised, axis=1))[:, None]
        case "quantile":
            normalised = quantile_normalise(values, mean_profile(compendium[is_measured]))
        case "tdm":
            linear = np.exp2(values) if kind == "log" else np.maximum(values, 0)
            normalised = tdm(linear / depth.size_factors(linear), compendium[is_measured])
    expression = pd.DataFrame(normalised, table.index, table.columns, copy=False)
    scaled = model.ranges.position(expression)
    if np.isnan(scaled).any():
        scaled = impute(scaled, model.gene_profiles)
    # Centring puts a gene's mean inside its range, and a large change on both sides of it.
    scaled = scaled if route == "centre" else scaled.clip(0, 1)
    frame = pd.DataFrame(scaled, model.genes, table.columns, copy=False)
    return Prepared(expression, frame, kind, route)


def _require_known(kind: Kind, route: Route | None) -> None:
    if kind not in get_args(Kind):
        raise InputError(f"The kind must be one of {listing(get_args(Kind))}, not {kind}.")
    if route not in (None, *get_args(Route)):
        raise InputError(f"The route must be one of {listing(get_args(Route))}, not {route}.")
    if route and (route == "none") != (kind == "comparable"):
        raise InputError("Comparable values take the route none, and no other kind does.")


def _guess_route(values: Floats, kind: Kind, compendium_means: Floats) -> Route:
    if kind in ("comparable", "counts"):
        return "none" if kind == "comparable" else "centre"
    # Zeros share a rank, so quantiles would turn their number into a difference between samples.
    ties = (values == np.nanmin(values, axis=0)).sum(axis=0).max() - 1
    if ties > _MOST_TIES_AT_THE_FLOOR * len(values):
        return "centre"
    levels = pd.DataFrame({"new": mean_of_known(values, axis=1), "known": compendium_means})
    is_alike = levels.corr("spearman").to_numpy()[0, 1] >= SAME_PLATFORM_CORRELATION
    return "quantile" if is_alike else "centre"
