"""What was done to the values, in sentences that a result keeps for its methods paragraph."""

from collections.abc import Iterator

from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.adjustment import Adjustment
from sigatlas.core.stats.differential import DifferenceTest

_DEPTH = "corrected for depth by the median of ratios (Anders and Huber 2010)"
_TREND = ", freed of each sample's trend with expression level"
_ADJUSTMENTS = {"bh": "Benjamini-Hochberg", "bonferroni": "Bonferroni"}


def method_of(prepared: Prepared, test: DifferenceTest) -> list[str]:
    return [*_normalising(prepared), *_testing(prepared, test)]


def samples_method(prepared: Prepared) -> list[str]:
    """How samples became activities. The genes' sentences describe the test."""
    values = "counts" if prepared.kind == "counts" else "values"
    levelled = f"{_DEPTH}{_TREND * prepared.detrend}"
    if not prepared.model.has_compendium:
        normalised = "" if prepared.kind == "comparable" else f"{levelled}, "
        return [
            f"For the signatures, weak genes were left out, and {values} were {normalised}"
            "and centred on each gene's log2 mean in these samples. A signature's activity is "
            "the weighted mean of its genes."
        ]
    if prepared.route == "none":
        return []
    route = {
        "centre": f"{levelled} and centred on each gene's log2 mean in the compendium",
        "quantile": "quantile-normalised to the compendium (Bolstad et al. 2003)",
        "tdm": f"{_DEPTH} and matched to the compendium by TDM (Thompson et al. 2016)",
    }[prepared.route]
    return [f"For the signatures, {values} were {route}."]


def changes_method(model: Model, adjustment: Adjustment) -> list[str]:
    source = "that they show in the compendium" if model.has_compendium else "that is usual"
    return [
        "Signatures were scored from the genes' log2 changes, and not from samples. Each was "
        "tested against the other genes as in CAMERA (Wu and Smyth 2012), and against its own "
        f"genes' noise where they had p-values, allowing for the correlation {source} among its "
        f"genes, with {_ADJUSTMENTS[adjustment]} adjustment."
    ]


def _normalising(prepared: Prepared) -> Iterator[str]:
    if prepared.kind == "comparable":
        yield "Expression values were already on the compendium's scale, and were not normalised."
        return
    levelled = f"{_DEPTH}{_TREND * prepared.detrend}"
    if prepared.kind == "counts":
        yield (
            "For the genes' changes, weak genes were filtered out (Chen et al. 2016), "
            + "any even background of reads was removed, " * prepared.detrend
            + "and library sizes were corrected by TMM (Robinson and Oshlack 2010)."
        )
    else:
        yield f"For the genes' changes, values were {levelled} and put on a log2 scale."
    yield from samples_method(prepared)


def _testing(prepared: Prepared, test: DifferenceTest) -> Iterator[str]:
    design = test.design
    if not test.has_replicates:
        yield "There were too few replicates for a test, so only differences are reported."
        return
    terms = []
    if allowed_for := [*design.blocks, *design.covariates]:
        terms.append(f", allowing for {' and '.join(allowed_for)}")
    if design.interaction:
        terms.append(f", testing the interaction with {design.interaction}")
    if design.time:
        shape = "a natural spline over its order" if test.model.is_spline else "a factor"
        terms.append(f", with {design.time} as {shape}")
    name = "Welch's t-test" if test.test == "welch" else "a moderated linear model (Smyth 2004)"
    yield (
        f"Signatures and genes were compared among {len(design.samples)} samples by "
        f"{name}{''.join(terms)}, with {_ADJUSTMENTS[test.adjustment]} adjustment."
    )
    if test.test == "moderated" and prepared.kind == "counts":
        yield "Each gene's counts were weighted by voom (Law et al. 2014)."
    elif test.test == "moderated":
        yield "Each gene's prior variance followed its mean, as in limma-trend (Law et al. 2014)."
