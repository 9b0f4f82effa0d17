"""the regulons that each method recovers with its defaults, and how well two ICA seeds agree."""

import tempfile
import time
from pathlib import Path

import pandas as pd
from sklearn.decomposition import FastICA

import sigatlas
from benchmarks.timing import report
from scripts.packs.pymodulon import imodulons
from scripts.packs.wheels import unpack_wheel
from sigatlas.core.signatures.extraction import node_names
from sigatlas.core.signatures.membership import Membership
from sigatlas.core.signatures.training.options import Method, TrainingOptions

BASELINES: list[Method] = ["pca", "nmf", "adage", "eadage"]


def agreement(expression: pd.DataFrame, first: pd.DataFrame, second: pd.DataFrame) -> float:
    """The median Jaccard index of a signature with its closest in the other model."""
    models = (
        sigatlas.Model.from_frames(weights, expression, membership="tails")
        for weights in (first, second)
    )
    return float(sigatlas.match_signatures(*models)["jaccard"].median())


def one_ica_run(expression: pd.DataFrame, nodes: int, seed: int) -> pd.DataFrame:
    centred = expression.sub(expression.mean(axis=1), axis=0).to_numpy()
    weights = FastICA(nodes, tol=1e-3, max_iter=1000, random_state=seed).fit_transform(centred)
    return pd.DataFrame(weights, expression.index, node_names(nodes))


def regulon_scores(model: sigatlas.Model) -> tuple[float, str]:
    """Mean best F1, and the regulons recovered in words."""
    scores = sigatlas.scorecard(model).collections.to_dict("index")["Regulons"]
    return scores["mean_f1"], f"{scores['recovered']:.0f} of {scores['sets']:.0f}"


def compare_methods(name: str, published: pd.DataFrame) -> None:
    pack = sigatlas.load_pack(name)
    expression, size = pack.expression, published.shape[1]

    def scores(weights: pd.DataFrame, membership: Membership) -> tuple[float, str]:
        return regulon_scores(
            sigatlas.Model.from_frames(
                weights, expression, membership=membership, organism=pack.organism
            )
        )

    # Ours are split by sign, which helps, so theirs are scored both ways.
    sides = published.clip(lower=0).join(published.clip(upper=0), rsuffix=" negative")
    whole, split = scores(published, "given"), scores(sides, "given")
    for what, (f1, recovered) in {"iModulons": whole, "iModulons split by sign": split}.items():
        print(f"{name}, {size} {what}, by their own thresholds: F1 {f1:.3f}, {recovered}")
    for options in [
        *map(TrainingOptions, BASELINES),
        TrainingOptions(nodes=size),
        TrainingOptions(),
    ]:
        start = time.perf_counter()
        weights = sigatlas.train(expression, **vars(options))
        took = time.perf_counter() - start
        f1, recovered = scores(weights, options.membership)
        what = f"{name}, {options.method} with {weights.shape[1]} nodes"
        report(what, f1, "iModulons", max(whole[0], split[0]), "F1")
        print(f"    {recovered}, in {took:.1f} s")
    ours = agreement(expression, weights, sigatlas.train(expression, seed=1))
    runs = (one_ica_run(expression, weights.shape[1], seed) for seed in range(2))
    report(f"{name}, agreement", ours, "single runs", agreement(expression, *runs), "Jaccard")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        unpack_wheel("pymodulon", Path(folder))
        for name, study in {"ecoli": "ecoli", "bsubtilis": "bsub"}.items():
            compare_methods(name, imodulons(Path(folder, "pymodulon", "data"), study))
