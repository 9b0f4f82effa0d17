"""The whole signature analysis of one treatment against its control."""

from dataclasses import dataclass

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.prepare.routes import Prepared
from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.signatures.activity import activity, driving_genes, measured_share
from sigatlas.core.signatures.gene_tests import gene_tests
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.pathways import pathway_activation
from sigatlas.core.signatures.redundancy import find_redundant, marginal_tests
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.stats.adjustment import Adjustment
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest, TestName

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


def compare(
    model: Model,
    data: pd.DataFrame | Prepared,
    design: Design,
    *,
    test: TestName = "moderated",
    adjustment: Adjustment = "bh",
    selection: Selection | None = None,
    progress: Progress = ignore_progress,
) -> Comparison:
    """Find the signatures whose activity differs between two groups of samples.

    `data` comes from `prepare`, or is gene by sample in the log2 units of the model's compendium.
    Activities are tested, the strongest changes selected, and those that owe their change to
    genes shared with another signature marked redundant (Tan et al. 2017,
    doi:10.1186/s12859-017-1905-4).
    """
    difference_test = DifferenceTest(design, test, adjustment)
    if not isinstance(data, Prepared):
        data = Prepared(data, model.ranges.scale(design.columns_of(data)))
    scaled = design.columns_of(data.scaled)

    progress(0.0, "Measuring signature activity")
    activities = activity(model.signatures, scaled)
    measured = measured_share(model.signatures, design.columns_of(data.expression))
    testable = activities[measured >= LEAST_MEASURED_SHARE]
    if testable.empty:
        raise InputError("No signature can be tested, because none has half of its genes measured.")
    tests = (selection or Selection()).select(testable, model.signatures.sizes, difference_test)
    tests = _strongest_first(tests.reindex(activities.index))
    # Within a front, all are significant, and the largest change is the one to read first.
    tests = tests.assign(size=-tests["difference"].abs().where(tests["pareto_front"].notna()))
    tests = tests.sort_values(["pareto_front", "size"], kind="stable").drop(columns="size")
    tests["selected"] = tests["selected"].eq(True)
    selected = model.signatures.subset(tests.index[tests["selected"]])

    progress(0.3, "Removing redundant signatures")
    marginal = marginal_tests(selected, scaled, difference_test)
    redundant_with = pd.Series(find_redundant(marginal), dtype=str).reindex(tests.index)
    gene_change = pd.Series(difference_test.model.largest_change(scaled.to_numpy()), scaled.index)
    # An imputed gene only echoes others, so it is never named as a cause.
    gene_change[~gene_change.index.isin(data.expression.index)] = 0
    tests = tests.assign(
        non_redundant=tests["selected"] & redundant_with.isna(),
        redundant_with=redundant_with,
        drivers=driving_genes(model.signatures, gene_change),
        measured=measured,
    )

    progress(0.6, "Testing pathways and genes")
    return Comparison(
        activity=activities,
        differential=tests.sort_values("non_redundant", ascending=False, kind="stable"),
        marginal=marginal,
        pathways=pathway_activation(
            selected, model.gene_sets, scaled, difference_test, background=testable
        ),
        genes=_strongest_first(gene_tests(data.expression, model.genes, difference_test)),
    )


def _strongest_first(tests: pd.DataFrame) -> pd.DataFrame:
    """Order by p, and by size of change where there are no p-values."""
    by_change = tests.sort_values("difference", key=abs, ascending=False, kind="stable")
    return by_change.sort_values("p", kind="stable")
