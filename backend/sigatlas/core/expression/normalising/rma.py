"""Robust multi-array average (Irizarry et al. 2003, doi:10.1093/biostatistics/4.2.249)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy
from scipy.special import erfcx

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, listing, require_unique
from sigatlas.core.expression.normalising.quantiles import quantile_normalise
from sigatlas.core.io.affymetrix import Cel, ChipLayout
from sigatlas.core.progress import Progress, ignore_progress

# These three are affy's, and the results depend on them.
_DENSITY_POINTS = 2**14
_MOST_SWEEPS = 10
_SETTLED_CHANGE = 0.01

# Median polish works on copies, which this keeps small however many arrays there are.
_VALUES_AT_ONCE = 2**20


def rma(
    arrays: Sequence[Cel],
    layout: ChipLayout,
    *,
    target: Floats | None = None,
    progress: Progress = ignore_progress,
) -> pd.DataFrame:
    """Return log2 expression, probe set by array, as Bioconductor's `affy::rma` does.

    `target` is the distribution to give each array's background-corrected perfect-match
    intensities (not their logarithms), by default the arrays' own mean profile.
    """
    _require_one_chip(arrays, layout)
    if target is not None and not (len(target) and (np.isfinite(target) & (target > 0)).all()):
        raise InputError("The target profile must hold positive intensities.")
    probes = np.empty((len(layout.cells), len(arrays)), order="F")
    for column, array in enumerate(arrays):
        progress(0.3 * column / len(arrays), f"Correcting the background of {array.name}")
        probes[:, column] = _remove_background(array.intensities[layout.cells], array.name)
    progress(0.3, "Normalising the arrays")
    probes = quantile_normalise(probes, target)
    progress(0.6, "Summarising probe sets")
    expression = _summarise(np.log2(probes, out=probes), layout)
    return pd.DataFrame(expression, list(layout.probe_sets), [array.name for array in arrays])


def _require_one_chip(arrays: Sequence[Cel], layout: ChipLayout) -> None:
    if not arrays:
        raise InputError("RMA needs at least one CEL file.")
    require_unique((array.name for array in arrays), "CEL file names")
    examples = {array.chip_type: array.name for array in arrays if array.chip_type}
    if len(examples) > 1:
        found = listing(f"{name} is {chip_type}" for chip_type, name in examples.items())
        raise InputError(f"The arrays come from different chip types: {found}.")
    for array in arrays:
        if (array.rows, array.columns) != (layout.rows, layout.columns):
            raise InputError(
                f"{array.name} has {array.rows} by {array.columns} cells, which does not fit "
                f"the layout {layout.name} with {layout.rows} by {layout.columns}."
            )


def _remove_background(observed: Floats, name: str) -> Floats:
    """The expected signal, if an intensity is exponential signal plus normal background."""

    def spread_out(values: Floats) -> Floats:
        if len(values) < 2:
            raise InputError(
                f"The background of {name} cannot be estimated: "
                "its probes are too few or too alike."
            )
        return values

    # Signal drags the overall mode upwards, so the background's is sought below it.
    background = _mode(spread_out(observed[observed < _mode(spread_out(observed))]))
    excess = observed - background
    below = spread_out(excess[excess < 0])
    noise = np.sqrt(2 * (below**2).sum() / (len(below) - 1))
    above = spread_out(excess[excess > 0])
    # The grid can put the mode of a narrow peak just below zero.
    signal_scale = max(_mode(above), above.min())
    scores = excess / noise - noise / signal_scale
    # The normal density over its integral, in a form that does not underflow for dim probes.
    lift = np.sqrt(2 / np.pi) / erfcx(-scores / np.sqrt(2))
    signal: Floats = np.maximum(noise * (scores + lift), np.finfo(np.float64).tiny)
    return signal


def _mode(values: Floats) -> float:
    """The peak of an Epanechnikov density estimate, on the same grids as affy's."""
    deviation = values.std(ddof=1)
    lower, upper = np.quantile(values, [0.25, 0.75])
    bandwidth = 0.9 * (min(deviation, (upper - lower) / 1.34) or deviation) * len(values) ** -0.2
    if bandwidth <= 1e-9 * np.abs(values).max():
        return float(np.median(values))

    def grid(margin: float) -> Floats:
        return np.linspace(values.min() - margin, values.max() + margin, _DENSITY_POINTS)

    bins = grid(7 * bandwidth)
    span = bins[-1] - bins[0]
    # Each value is shared between the two bins around it.
    share, left = np.modf((values - bins[0]) / span * (len(bins) - 1))
    mass = np.bincount(left.astype(int), 1 - share, len(bins))
    mass[1:] += np.bincount(left.astype(int), share, len(bins))[:-1]
    distances = np.arange(1 - len(bins), len(bins)) * span / (len(bins) - 0.5)
    kernel = np.maximum(1 - (distances / bandwidth) ** 2 / 5, 0)
    candidates = grid(3 * bandwidth)
    density = np.interp(candidates, bins, scipy.signal.fftconvolve(mass, kernel, mode="same"))
    return float(candidates[density.argmax()])


def _summarise(probes: Floats, layout: ChipLayout) -> Floats:
    array_count = probes.shape[1]
    expression = np.empty((len(layout.sizes), array_count))
    starts = np.cumsum(layout.sizes) - layout.sizes
    for size in np.unique(layout.sizes):
        alike = np.flatnonzero(layout.sizes == size)
        batch_size = max(_VALUES_AT_ONCE // (size * array_count), 1)
        for first in range(0, len(alike), batch_size):
            batch = alike[first : first + batch_size]
            expression[batch] = _median_polish(probes[starts[batch, None] + np.arange(size)])
    return expression


def _median_polish(tables: Floats) -> Floats:
    """Each array's level in a stack of probe-by-array tables, each of which stops on its own."""
    probe_effects = np.zeros(tables.shape[:2])
    array_effects = np.zeros((len(tables), tables.shape[2]))
    active, residuals, last_misfit = np.arange(len(tables)), tables, np.zeros(len(tables))
    for _ in range(_MOST_SWEEPS):
        by_probe = np.median(residuals, axis=2)
        residuals = residuals - by_probe[:, :, None]
        by_array = np.median(residuals, axis=1)
        residuals -= by_array[:, None, :]
        probe_effects[active] += by_probe
        array_effects[active] += by_array
        misfit = np.abs(residuals).sum(axis=(1, 2))
        moving = (misfit > 0) & (np.abs(misfit - last_misfit) >= _SETTLED_CHANGE * misfit)
        if not moving.any():
            break
        active, residuals, last_misfit = active[moving], residuals[moving], misfit[moving]
    levels: Floats = array_effects + np.median(probe_effects, axis=1, keepdims=True)
    return levels
