"""Whose activity rose or fell, judged by the genes that each regulator activates and represses."""

from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import stdtr

from sigatlas.core.arrays import Floats
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.results.gene_results import GeneResults, p_or_q
from sigatlas.core.stats.adjustment import SIGNIFICANCE, Adjustment, adjust

LEAST_TARGETS = 3
# CAMERA's default (Wu and Smyth 2012). Targets share operons, so they are not independent.
TARGET_CORRELATION = 0.01


def regulator_activities(
    genes: GeneResults,
    sets: GeneSets,
    *,
    compendium: pd.DataFrame | None = None,
    adjustment: Adjustment = "bh",
) -> pd.DataFrame | None:
    """Regress the genes' changes on each regulator's signs, as decoupler's linear model does.

    The p-value is the largest of three. The targets must stand out from the other genes, must
    still do so once stronger regulators are allowed for, and must have changed significantly.

    Parameters
    ----------
    genes
        The result for every gene.
    sets
        Those with signs are the regulons.
    compendium
        Gene by public sample. With it, a change counts for less in a gene that often changes.
    adjustment
        `bh` or `bonferroni`.

    Returns
    -------
    By regulator, the significant first and then by size of `t`: `activity` (negative if it is
    less active), `t`, `p`, `q` and the number of measured `targets`. None without signed regulons.

    Examples
    --------
    >>> import sigatlas
    >>> pack = sigatlas.load_pack("ecoli")
    >>> iron, none = (pack.expression.filter(like=n).mean(axis=1) for n in ("wt_fe", "wt_dpd"))
    >>> genes = GeneResults(pd.DataFrame({"difference": none - iron, "p": np.nan, "q": np.nan}))
    >>> table = regulator_activities(genes, pack.model().organism.gene_sets)
    >>> bool(table.loc["Fur", "activity"] < 0)
    True
    """
    table = genes.table[np.isfinite(genes.table["difference"])]
    regulons = signed_regulons(sets, table.index)
    if regulons.names.empty or not genes.is_whole:
        return None
    signs, changes = regulons.signs, steadied(table["difference"], compendium)
    targets = abs(signs).sum(axis=1)
    activity, t = fit_each(signs, changes)
    alone = _p_among_genes(t, targets, len(changes))
    is_strong = alone * len(t) <= SIGNIFICANCE
    t_left = _after_stronger(signs, changes, t, is_strong)
    p = np.maximum(alone, _p_among_genes((t_left * np.sign(t)).clip(0), targets, len(changes)))
    p = np.maximum(p, _p_of_targets(signs, activity, table)) if genes.is_tested else p * np.nan
    q = adjust(p, adjustment)
    tests = {"activity": activity, "t": t, "p": p, "q": q, "targets": targets.astype(int)}
    names = regulons.names.str.removesuffix(" regulon").rename("regulator")
    return pd.DataFrame(tests, names).iloc[np.lexsort((-np.abs(t), ~(q <= SIGNIFICANCE)))]


def signed_regulons(sets: GeneSets, measured: pd.Index) -> GeneSets:
    """Over the measured genes, the sets with enough signed targets and enough other genes."""
    sets = sets.having(abs(sets.signs).sum(axis=1) > 0).restricted_to(measured)
    targets = abs(sets.signs).sum(axis=1)
    return sets.having((targets >= LEAST_TARGETS) & (2 * targets <= len(measured)))


def steadied(changes: pd.Series, compendium: pd.DataFrame | None) -> Floats:
    """Changes relative to each gene's spread in the compendium. A typical gene's stays as it is."""
    if compendium is None:
        return changes.to_numpy()
    spread = compendium.std(axis=1)
    typical = spread.median()
    if not typical > 0:
        return changes.to_numpy()
    spread = spread.reindex(changes.index).fillna(typical)
    return np.asarray(changes * 2 * typical / (spread + typical))


def fit_each(signs: sparse.csr_array, changes: Floats) -> tuple[Floats, Floats]:
    """The slope of the changes on each row of signs, with an intercept, and its t."""
    count, centred = len(changes), changes - changes.mean()
    squares = abs(signs).sum(axis=1) - signs.sum(axis=1) ** 2 / count
    slopes = signs @ centred / squares
    left = np.maximum(centred @ centred - slopes**2 * squares, 1e-12)
    return slopes, slopes * np.sqrt(squares * (count - 2) / left)


def _p_among_genes(t: Floats, targets: Floats, genes: int) -> Floats:
    inflation = 1 + TARGET_CORRELATION * (targets - 1)
    return np.asarray(2 * stdtr(genes - 2, -np.abs(t) / np.sqrt(inflation)))


def _after_stronger(
    signs: sparse.csr_array, changes: Floats, t: Floats, is_strong: NDArray[np.bool_]
) -> Floats:
    """Each t without the fits of the strong regulators before it, whose targets it may share."""
    left, t_left = changes.copy(), t.copy()
    order = np.argsort(-np.abs(t), kind="stable")
    slopes = fit_each(signs, left)[0]
    for place, row in enumerate(order):
        if is_strong[row] and t_left[row] * t[row] > 0:
            left -= slopes[row] * signs[[row]].toarray()[0]
            slopes, now = fit_each(signs, left)
            t_left[order[place + 1 :]] = now[order[place + 1 :]]
    return t_left


def _p_of_targets(signs: sparse.csr_array, activity: Floats, genes: pd.DataFrame) -> Floats:
    """Simes's p-value that any target moved as the activity says. It holds for correlated genes."""
    p, changes = p_or_q(genes).fillna(1).to_numpy(), genes["difference"].to_numpy()
    combined = []
    for direction, (start, stop) in zip(activity, pairwise(signs.indptr), strict=True):
        targets = signs.indices[start:stop]
        agrees = direction * signs.data[start:stop] * changes[targets] > 0
        combined.append(adjust(np.where(agrees, p[targets], 1), "bh").min())
    return np.array(combined)
