import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sigatlas
from sigatlas.core.stats.differential import DifferenceTest
from tests.support.server import FUR

# 5% plus two standard errors of 400 runs.
ABOUT_FIVE_PERCENT = 0.072


@pytest.fixture(scope="module")
def fur(ecoli, ecoli_model):
    return sigatlas.compare(ecoli_model, ecoli.expression, sigatlas.Design(**FUR))


def replicates(ecoli, samples, random):
    """One real sample with noise that is larger for weakly expressed genes."""
    base = ecoli.expression["control__wt_glc__1"].to_numpy()[:, None]
    values = base + random.normal(size=(len(base), samples)) * (0.1 + 0.8 / (1 + base))
    return pd.DataFrame(values, ecoli.expression.index, [f"s{n}" for n in range(samples)])


def split(expression, controls):
    names = list(expression.columns)
    return sigatlas.Design(names[:controls], names[controls:])


def test_deleting_fur_raises_a_fur_regulon_signature(fur, ecoli_model):
    first = fur.differential.iloc[0]
    genes = ecoli_model.signatures.sets.genes_of(first.name)
    enriched = sigatlas.enrich(genes, ecoli_model.gene_sets)
    assert first["non_redundant"]
    assert first["difference"] > 0
    assert enriched.index[0] == "Fur regulon"
    assert enriched["p"].iloc[0] < 1e-20


def test_the_deleted_gene_falls_furthest(fur, ecoli):
    gene = fur.genes["difference"].idxmin()
    assert ecoli.genes["symbol"][gene] == "fur"
    assert (fur.genes["difference"][gene] < -5, gene in fur.genes.index[:3]) == (True, True)


def test_pathway_activation_is_the_change_in_the_shared_genes(fur, ecoli, ecoli_model):
    compendium = ecoli.expression
    change = compendium[FUR["treatment"]].mean(axis=1) - compendium[FUR["control"]].mean(axis=1)
    push = change / (compendium.max(axis=1) - compendium.min(axis=1))
    for (signature, name), row in fur.pathways.iloc[::25].iterrows():
        members = ecoli_model.signatures.sets.genes_of(signature)
        shared = members.intersection(ecoli_model.gene_sets.genes_of(name))
        expected = (ecoli_model.weights[signature[:-3]].abs() * push)[shared].mean()
        assert_allclose([row["shared"], row["difference"]], [len(shared), expected])
    assert fur.pathways.loc[(fur.differential.index[0], "iron import into cell"), "q"] < 0.01


def test_near_copies_of_a_pathway_do_not_make_four_samples_look_like_hundreds(fur):
    assert fur.pathways["p"].min() > 1e-20


def test_a_planted_signature_comes_first_and_its_genes_drive_it(ecoli, ecoli_model):
    expression = replicates(ecoli, 6, np.random.default_rng(1))
    planted = ecoli_model.signatures.sets.genes_of("Node66pos")
    expression.loc[planted, ["s3", "s4", "s5"]] += 1
    comparison = sigatlas.compare(ecoli_model, expression, split(expression, 3))
    result = comparison.differential
    assert result.index[0] == "Node66pos"
    assert set(result["drivers"].iloc[0].split()) < set(planted)
    without_it = comparison.marginal.xs("Node66pos", level="without")
    passengers = without_it.index[without_it["q"] > 0.05]
    assert len(passengers) > 2
    assert not result["non_redundant"][passengers].any()


def share_selecting(model, draw_activity, controls, test, runs=400):
    selecting = 0
    for _ in range(runs):
        activity = draw_activity()
        difference_test = DifferenceTest(split(activity, controls), test)
        tests = sigatlas.Selection().select(activity, model.signatures.sizes, difference_test)
        selecting += tests["selected"].any()
    return selecting / runs


@pytest.mark.parametrize(
    ("controls", "samples", "test"),
    [(1, 3, "moderated"), (2, 4, "moderated"), (3, 7, "moderated"), (3, 6, "welch")],
)
def test_null_comparisons_rarely_select_anything(ecoli, ecoli_model, controls, samples, test):
    random = np.random.default_rng(2)

    def draw():
        return ecoli_model.activity(replicates(ecoli, samples, random))

    assert share_selecting(ecoli_model, draw, controls, test) <= ABOUT_FIVE_PERCENT


def test_randomly_split_real_samples_rarely_select_anything(ecoli, ecoli_model):
    random = np.random.default_rng(3)
    activity = ecoli_model.activity(ecoli.expression)

    def draw():
        return activity.sample(6, axis=1, random_state=random)

    assert share_selecting(ecoli_model, draw, 3, "moderated") <= ABOUT_FIVE_PERCENT


def test_one_against_one_pareto_ranks_by_change_and_selects_nothing(ecoli, ecoli_model):
    groups = {role: names[:1] for role, names in FUR.items()}
    design, pareto = sigatlas.Design(**groups), sigatlas.Selection("pareto")
    result = sigatlas.compare(ecoli_model, ecoli.expression, design, selection=pareto)
    assert not result.differential["selected"].any()
    assert result.differential["difference"].abs().is_monotonic_decreasing
    assert result.marginal.empty
    assert result.pathways.empty


def test_a_model_without_gene_sets_works(ecoli, ecoli_model):
    bare = sigatlas.Model.from_frames(ecoli_model.weights, ecoli.expression)
    result = sigatlas.compare(bare, ecoli.expression, sigatlas.Design(**FUR))
    assert result.differential["non_redundant"].any()
    assert result.pathways.empty
    assert sigatlas.suggest_labels(bare).str.startswith("b").all()
