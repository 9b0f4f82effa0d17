"""The whole signature analysis of one treatment against its control."""

from dataclasses import dataclass

import pandas as pd

from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.signatures.activity import activity, driving_genes
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.pathways import pathway_activation
from sigatlas.core.signatures.redundancy import find_redundant, marginal_tests
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.stats.adjustment import Adjustment
from sigatlas.core.stats.differential import DifferenceTest, TestName
from sigatlas.core.stats.groups import Groups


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
    expression: pd.DataFrame,
    *,
    control: list[str],
    treatment: list[str],
    test: TestName = "moderated",
    adjustment: Adjustment = "bh",
    selection: Selection | None = None,
    progress: Progress = ignore_progress,
) -> Comparison:
    """Find the signatures whose activity differs between two groups of samples.

    `expression` is gene by sample, in log2 units comparable with the model's compendium.
    Activities are tested, the strongest changes selected, and those that owe their change to
    genes shared with another signature marked redundant (Tan et al. 2017,
    doi:10.1186/s12859-017-1905-4).
    """
    difference_test = DifferenceTest(Groups(control, treatment), test, adjustment)
    expression = difference_test.groups.columns_of(expression)

    progress(0.0, "Measuring signature activity")
    scaled = model.ranges.scale(expression)
    activities = activity(model.signatures, scaled)
    tests = (selection or Selection()).select(activities, model.signatures.sizes, difference_test)
    tests = _strongest_first(tests, "pareto_front")
    selected = model.signatures.subset(tests.index[tests["selected"]])

    progress(0.3, "Removing redundant signatures")
    marginal = marginal_tests(selected, scaled, difference_test)
    redundant_with = pd.Series(find_redundant(marginal), dtype=str).reindex(tests.index)
    gene_change = scaled[list(treatment)].mean(axis=1) - scaled[list(control)].mean(axis=1)
    tests = tests.assign(
        non_redundant=tests["selected"] & redundant_with.isna(),
        redundant_with=redundant_with,
        drivers=driving_genes(model.signatures, gene_change),
    )

    progress(0.6, "Testing pathways and genes")
    return Comparison(
        activity=activities,
        differential=tests.sort_values("non_redundant", ascending=False, kind="stable"),
        marginal=marginal,
        pathways=pathway_activation(
            selected, model.gene_sets, scaled, difference_test, background=activities
        ),
        genes=_strongest_first(difference_test.run(expression).rename_axis("gene")),
    )


def _strongest_first(tests: pd.DataFrame, *leading: str) -> pd.DataFrame:
    """Order by p, and by size of change where there are no p-values."""
    by_change = tests.sort_values("difference", key=abs, ascending=False, kind="stable")
    return by_change.sort_values([*leading, "p"], kind="stable")
