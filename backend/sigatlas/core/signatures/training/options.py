"""What can be chosen about training."""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from sigatlas.core.errors import InputError, listing
from sigatlas.core.signatures.membership import Membership

Method = Literal["ica", "adage", "eadage", "pca", "nmf"]

METHOD_NAMES: dict[Method, str] = {
    "ica": "ICA",
    "adage": "ADAGE",
    "eadage": "eADAGE",
    "pca": "PCA",
    "nmf": "NMF",
}
MIN_SAMPLES = 10
MIN_GENES = 100
MAX_NODES = 1000
MAX_EPOCHS = 10_000
MAX_MEMBERS = 100
MAX_SEED = 2**32 - 1
MAX_ENSEMBLE_WEIGHTS = 1_000_000_000

_USUAL_NODES: dict[Method, int] = {"ica": 200, "adage": 100, "eadage": 300, "pca": 100, "nmf": 100}


@dataclass(frozen=True)
class TrainingOptions:
    """The autoencoder's defaults are those of Tan et al. 2016 (doi:10.1128/mSystems.00025-15)."""

    method: Method = "ica"
    nodes: int = 0
    """0 takes the method's usual number, or fewer for a small compendium."""
    seed: int = 0
    members: int = 12
    epochs: int = 500
    batch_size: int = 10
    learning_rate: float = 0.01
    corruption: float = 0.1

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            raise InputError(f"The method must be one of {listing(get_args(Method))}.")
        for name, lowest, highest in (
            ("nodes", 0, MAX_NODES),
            ("seed", 0, MAX_SEED),
            ("members", 2, MAX_MEMBERS),
            ("epochs", 1, MAX_EPOCHS),
            ("batch_size", 1, 1000),
        ):
            if not lowest <= getattr(self, name) <= highest:
                raise InputError(f"{name} must be from {lowest} to {highest:,}.")
        if not (0 < self.learning_rate <= 1 and 0 <= self.corruption < 1):
            raise InputError("learning_rate and corruption must be between 0 and 1.")

    @property
    def is_autoencoder(self) -> bool:
        return self.method in ("adage", "eadage")

    @property
    def membership(self) -> Membership:
        """The rule that suits the method's weights."""
        return "tails" if self.method == "ica" else "sd"

    @property
    def title(self) -> str:
        return f"{METHOD_NAMES[self.method]}-{self.nodes}"

    @property
    def description(self) -> str:
        what = {
            "ica": "Independent components that recur over restarts",
            "adage": f"A denoising autoencoder trained for {self.epochs} epochs",
            "eadage": f"The consensus of {self.members} autoencoders of {self.epochs} epochs each",
            "pca": "Principal components",
            "nmf": "Non-negative factors",
        }
        return f"{what[self.method]}, from seed {self.seed}."

    def for_shape(self, genes: int, samples: int) -> Self:
        """With the number of nodes settled, if a compendium of this size can be trained on."""
        if genes < MIN_GENES or samples < MIN_SAMPLES:
            raise InputError(
                f"Training needs at least {MIN_GENES} genes and {MIN_SAMPLES} samples, "
                f"and there are {genes:,} and {samples:,}."
            )
        most = MAX_NODES if self.is_autoencoder else min(genes, samples) - 1
        nodes = self.nodes or min(_USUAL_NODES[self.method], most * 3 // 4)
        if nodes > most:
            raise InputError(
                f"{METHOD_NAMES[self.method]} can find at most {most} nodes in {genes:,} genes "
                f"by {samples:,} samples, not {nodes}."
            )
        if self.method == "eadage" and self.members * nodes * genes > MAX_ENSEMBLE_WEIGHTS:
            raise InputError(
                f"Members times nodes times genes must be at most {MAX_ENSEMBLE_WEIGHTS:,}."
            )
        return replace(self, nodes=nodes)
