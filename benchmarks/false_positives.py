"""how often a comparison with no true change selects any signature."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import sigatlas
from benchmarks.timing import report
from sigatlas.core.signatures.from_samples import score_samples
from sigatlas.core.signatures.projection import Prepared
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest

RUNS = 500


def main() -> None:
    pack = sigatlas.load_pack("ecoli")
    model = pack.model()
    random = np.random.default_rng(0)
    base = pack.expression.iloc[:, [0]].to_numpy()

    def noisy_copies(samples: int) -> pd.DataFrame:
        noise = random.normal(size=(len(base), samples)) * (0.1 + 0.8 / (1 + base))
        return pd.DataFrame(base + noise, model.genes).rename(columns=str)

    def random_samples(samples: int) -> pd.DataFrame:
        return pack.expression.sample(samples, axis=1, random_state=random)

    draw: Callable[[int], pd.DataFrame]
    for draw in (noisy_copies, random_samples):
        for controls, treated in ((1, 2), (2, 2), (3, 3), (4, 4)):
            ours = plain = 0
            for _ in range(RUNS):
                table = draw(controls + treated)
                names = list(table.columns)
                test = DifferenceTest(Design(names[:controls], names[controls:]))
                tests = score_samples(Prepared(table, model), test).differential
                ours += bool(tests["selected"].any())
                plain += bool((tests["q"] <= 0.05).any())
            what = f"{draw.__name__}, {controls} against {treated}"
            report(what, 100 * ours / RUNS, "by q alone", 100 * plain / RUNS, "%")
