"""activity, test, redundancy over 36 signatures, and enrichment, at the paper's size."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control, hypergeom

from benchmarks.timing import report, seconds
from sigatlas.core.enrichment.overlap import enrich_each
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.signatures.activity import activity
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.redundancy import find_redundant, marginal_tests
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest

GENES, NODES, SETS, SELECTED = 5549, 300, 1000, 36
TEST = DifferenceTest(Design(["c1", "c2", "c3"], ["t1", "t2", "t3"]))
SELECTION = Selection("top", top=SELECTED)


def simulate() -> tuple[Model, pd.DataFrame]:
    random = np.random.default_rng(0)
    genes = pd.Index([f"g{number}" for number in range(GENES)])
    weights = pd.DataFrame(random.standard_t(4, (GENES, NODES)), genes).add_prefix("Node")
    sets = {f"s{n}": genes[random.choice(GENES, random.integers(5, 101))] for n in range(SETS)}
    compendium = pd.DataFrame(random.normal(8, 1, (GENES, 50)), genes)
    expression = pd.DataFrame(random.normal(8, 0.1, (GENES, 6)), genes, TEST.design.samples)
    expression.iloc[:, 3:] += random.normal(0, 0.5, (GENES, 1))
    gene_sets = GeneSets.from_mapping(sets, genes)
    return Model.from_frames(weights, compendium, gene_sets=gene_sets), expression


def ours(model: Model, expression: pd.DataFrame) -> tuple[dict[str, str], float]:
    scaled = model.ranges.scale(expression)
    tests = SELECTION.select(activity(model.signatures, scaled), model.signatures.sizes, TEST)
    selected = model.signatures.subset(tests.index[tests["selected"]])
    redundant = find_redundant(marginal_tests(selected, scaled, TEST))
    return redundant, enrich_each(selected.sets, model.gene_sets)["q"].min()


def plain_loop(
    model: Model, expression: pd.DataFrame, members: dict[Any, pd.Series], sets: list[set[str]]
) -> tuple[dict[str, str], float]:
    """One pandas expression a signature or pair, and one SciPy call a signature."""
    scaled = model.ranges.scale(expression)

    def mean_activity(weights: pd.Series) -> pd.Series:
        return scaled.loc[weights.index].mul(weights.abs(), axis=0).mean().fillna(0)

    activities = pd.DataFrame({name: mean_activity(w) for name, w in members.items()}).T
    tests = SELECTION.select(activities, model.signatures.sizes, TEST)
    selected = list(tests.index[tests["selected"]])
    assert len(selected) == SELECTED
    parts = {
        (a, b): members[a] if a == b else members[a].drop(members[b].index, errors="ignore")
        for a in selected
        for b in selected
    }
    marginal = TEST.run(pd.DataFrame({pair: mean_activity(w) for pair, w in parts.items()}).T)
    marginal["shared"] = [len(members[a]) - len(part) for (a, _), part in parts.items()]

    best_q = 1.0
    for name in selected:
        genes = set(members[name].index)
        shared = np.array([len(genes & other) for other in sets])
        p = hypergeom.sf(shared - 1, GENES, [len(other) for other in sets], len(genes))
        best_q = min(best_q, false_discovery_control(p).min())
    return find_redundant(marginal.rename_axis(["signature", "without"])), best_q


def main() -> None:
    model, expression = simulate()
    by_signature = model.signatures.members().set_index("gene").groupby("signature", sort=False)
    members = dict(iter(by_signature["weight"]))
    sets = [set(model.gene_sets.genes_of(name)) for name in model.gene_sets.names]

    fast, slow = ours(model, expression), plain_loop(model, expression, members, sets)
    if fast[0] != slow[0] or not np.isclose(fast[1], slow[1]):
        raise SystemExit("The two implementations disagree.")
    report(
        f"{GENES} genes, {len(members)} signatures, {len(sets)} sets",
        seconds(lambda: ours(model, expression), repeats=15),
        "plain loop",
        seconds(lambda: plain_loop(model, expression, members, sets), repeats=3),
    )
