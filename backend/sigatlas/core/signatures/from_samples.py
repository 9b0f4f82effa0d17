"""The signatures that differ between two groups of samples."""

from dataclasses import replace

from sigatlas.core.progress import Progress, ignore_progress
from sigatlas.core.signatures.activity import activity, driving_genes, measured_share
from sigatlas.core.signatures.method import samples_method
from sigatlas.core.signatures.pathways import pathway_activation
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.signatures.redundancy import marginal_tests
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.signatures.short_list import (
    SignatureResults,
    are_few,
    in_reading_order,
    with_enough_genes,
    with_short_list,
)
from sigatlas.core.stats.differential import DifferenceTest


def score_samples(
    data: Prepared,
    test: DifferenceTest,
    *,
    selection: Selection | None = None,
    progress: Progress = ignore_progress,
) -> SignatureResults:
    """Test each signature's activity, select the strongest changes, and mark the redundant.

    Parameters
    ----------
    data
        From `prepare`, with the model whose signatures are tested.
    test
        What is compared, and how. Other samples take no part, not even in normalising.
    selection
        Which signatures to select.
    progress
        Called with the share that is done, and what is being done.

    Returns
    -------
    The activities, and the tests of signatures, their pairs and their pathways.

    Examples
    --------
    >>> import sigatlas
    >>> model = sigatlas.load_pack("ecoli").model()
    >>> names = model.compendium.filter(regex="^fur__.*_fe").columns.tolist()
    >>> test = DifferenceTest(sigatlas.Design(names[:2], names[2:]))
    >>> score_samples(Prepared(model.compendium, model), test).activity.shape[1]
    4
    """
    data = data.narrowed(test.design)
    model, scaled = data.model, data.scaled
    signatures = model.signatures.over(scaled.index)
    sets = model.gene_sets if model.has_compendium else model.sets_within(scaled.index)

    progress(0.0, "Measuring signature activity")
    activities = activity(signatures, scaled)
    measured = measured_share(model.signatures, data.expression)
    tested = activities.loc[with_enough_genes(measured, signatures)]
    if among_few := are_few(signatures):
        # A few variances can be alike by chance, and would then be taken as known exactly.
        test = replace(test, cautious=True)
    tests = (selection or Selection()).select(tested, signatures.sizes, test, among_few=among_few)
    tests = in_reading_order(tests, signatures.names, is_spline=test.model.is_spline)
    selected = signatures.subset(tests.index[tests["selected"]])

    progress(0.4, "Removing redundant signatures")
    marginal = marginal_tests(selected, scaled, test)
    gene_changes = test.model.changes_of(scaled.to_numpy())
    # An imputed gene only echoes others, so it is never named as a cause.
    gene_changes[~scaled.index.isin(data.values.index)] = 0
    drivers = driving_genes(signatures, gene_changes)

    progress(0.8, "Testing pathways")
    return SignatureResults(
        activities,
        with_short_list(
            tests, marginal, is_signed=signatures.is_signed, drivers=drivers, measured=measured
        ),
        marginal,
        pathway_activation(selected, sets, scaled, test, activities=tested),
        samples_method(data),
    )
