"""The whole signature analysis of one treatment against its control."""

from dataclasses import dataclass, replace

import pandas as pd

from sigatlas.core.arrays import numbers_in
from sigatlas.core.errors import InputError, require_unique
from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.results.from_design import gene_tests
from sigatlas.core.signatures.activity import activity, driving_genes, measured_share
from sigatlas.core.signatures.method import method_of
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.pathways import pathway_activation
from sigatlas.core.signatures.projection import Prepared, prepare
from sigatlas.core.signatures.redundancy import find_redundant, marginal_tests
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.stats.adjustment import Adjustment
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest, TestName, strongest_first

LEAST_MEASURED_SHARE = 0.5


@dataclass(frozen=True)
class Comparison:
    """What changed. Every `difference` is treatment minus control."""

    activity: pd.DataFrame
    """Signature by sample."""
    differential: pd.DataFrame
    """A row a signature: the non-redundant first, then the other selected, then the rest."""
    marginal: pd.DataFrame
    """A row for each ordered pair of selected signatures."""
    pathways: pd.DataFrame
    """A row for each gene set enriched in a selected signature."""
    genes: pd.DataFrame
    """A row a gene, most significant first; `difference` is the log2 fold change."""
    expression: pd.DataFrame
    """The normalised log2 values behind `genes`, for the compared samples."""
    method: list[str]
    """What was done, in sentences."""
    notes: list[str]
    """What the tests assume, and what was found in the values and removed."""


def compare(
    model: Model,
    data: pd.DataFrame | Prepared,
    design: Design,
    *,
    test: TestName = "moderated",
    adjustment: Adjustment = "bh",
    selection: Selection | None = None,
    detrend: bool = True,
    progress: Progress = ignore_progress,
) -> Comparison:
    """Find the signatures and the genes that differ between two groups of samples.

    Activities are tested, the strongest changes selected, and those that owe their change to
    genes shared with another signature marked redundant (Tan et al. 2017,
    doi:10.1186/s12859-017-1905-4).

    Parameters
    ----------
    model
        Whose signatures are tested.
    data
        From `prepare`, or a gene-by-sample table. A table in the compendium's units is used as it
        is, and any other, such as raw counts, is prepared first.
    design
        What is compared. Other samples take no part, not even in normalising.
    test, adjustment, selection
        `moderated` or `welch`; `bh` or `bonferroni`; and which signatures to select.
    detrend
        Whether to remove an even background of reads, such as genomic DNA leaves.
    progress
        Called with the share that is done, and what is being done.

    Returns
    -------
    The tests of signatures, pathways and genes.

    Examples
    --------
    >>> import sigatlas
    >>> model = sigatlas.load_pack("ecoli").model()
    >>> names = model.compendium.filter(regex="^fur__.*_fe").columns.tolist()
    >>> result = compare(model, model.compendium, Design(names[:2], names[2:]))
    >>> result.genes["difference"].idxmin()
    'b0683'
    """
    difference_test = DifferenceTest(design, test, adjustment)
    if not isinstance(data, Prepared):
        data = _prepared(design.columns_of(data), model)
    data = replace(data, model=model, detrend=detrend).narrowed(design)
    scaled = data.scaled

    progress(0.0, "Measuring signature activity")
    activities = activity(model.signatures, scaled)
    measured = measured_share(model.signatures, data.expression)
    testable = activities[measured >= LEAST_MEASURED_SHARE]
    if testable.empty:
        raise InputError("No signature can be tested, because none has half of its genes measured.")
    tests = (selection or Selection()).select(testable, model.signatures.sizes, difference_test)
    tests = strongest_first(tests.reindex(activities.index))
    # Within a front, all are significant, and the largest change is the one to read first.
    # So it is where a spline finds nothing, as a spline can miss a pulse of any size.
    by_size = tests["pareto_front"].notna()
    by_size |= difference_test.model.is_spline and not by_size.any()
    tests = tests.assign(size=-tests["difference"].abs().where(by_size))
    tests = tests.sort_values(["pareto_front", "size"], kind="stable").drop(columns="size")
    tests["selected"] = tests["selected"].eq(True)
    selected = model.signatures.subset(tests.index[tests["selected"]])

    progress(0.3, "Removing redundant signatures")
    marginal = marginal_tests(selected, scaled, difference_test)
    redundant_with = pd.Series(find_redundant(marginal), dtype=str).reindex(tests.index)
    gene_changes = difference_test.model.changes_of(scaled.to_numpy())
    # An imputed gene only echoes others, so it is never named as a cause.
    gene_changes[~model.genes.isin(data.values.index)] = 0
    tests = tests.assign(
        non_redundant=tests["selected"] & redundant_with.isna(),
        redundant_with=redundant_with,
        drivers=driving_genes(model.signatures, gene_changes),
        measured=measured,
    )

    progress(0.6, "Testing pathways and genes")
    listed = data.values.reindex(data.values.index.union(model.genes, sort=False))
    genes = gene_tests(listed, difference_test, kind=data.kind, detrend=detrend)
    return Comparison(
        activity=activities,
        differential=tests.sort_values("non_redundant", ascending=False, kind="stable"),
        marginal=marginal,
        pathways=pathway_activation(
            selected, model.gene_sets, scaled, difference_test, activities=testable
        ),
        genes=genes.table,
        expression=genes.expression.dropna(how="all"),
        method=method_of(data, difference_test),
        notes=genes.notes,
    )


def _prepared(table: pd.DataFrame, model: Model) -> Prepared:
    require_unique(table.index, "genes")
    numbers_in(table, "expression table")
    if table.index.isin(model.genes).any() and model.ranges.holds(table):
        return Prepared(table.astype(float), model)
    return prepare(table, model)
