"""Contrasts derived from compendia, and searches of the built-in libraries."""

import numpy as np
import pandas as pd
import pytest

import sigatlas
from sigatlas.core.packs.annotations import Annotations
from sigatlas.core.packs.derivation import NO_CONTROL, derive_library
from tests.support.creeds import share_with_a_called_concept

GENES = pd.Index([f"g{number}" for number in range(1000)])


@pytest.fixture(scope="module")
def bacteria():
    libraries = [sigatlas.load_library(name) for name in ("ecoli", "bsubtilis", "saureus")]
    return sigatlas.Library.join(libraries).with_background()


def derived(conditions, *, effect=2, gene_count=1000, seed=0, edit=lambda expression: None):
    """`conditions` has a count of samples and their factors. Each raises twenty genes."""
    random = np.random.default_rng(seed)
    rows = [
        (str(n), *factors) for n, (count, *factors) in enumerate(conditions) for _ in range(count)
    ]
    samples = pd.DataFrame(rows, columns=["condition", "Genotype", "Treatment"]).rename(index=str)
    levels = np.linspace(12, 2, len(GENES))[:, None]
    expression = pd.DataFrame(
        random.normal(levels, 0.15, (len(GENES), len(rows))), GENES, samples.index
    )
    for name, number in samples["condition"].astype(int).items():
        expression.loc[GENES[20 * number : 20 * number + 20], name] += effect * (number > 0)
    edit(expression)
    annotations = Annotations.completed(samples.assign(experiment="one"))
    return derive_library(
        expression,
        annotations,
        ["Genotype", "Treatment"],
        organism="toy",
        platform="",
        gene_count=gene_count,
    )


def test_each_treatment_meets_the_control_that_differs_least():
    library = derived(
        [
            (3, "WT", ""),
            (3, "Δabc", ""),
            (3, "WT", "1 mM H2O2"),
            (3, "Δabc", "1 mM H2O2"),
            (1, "Δx", ""),
        ]
    )
    assert sorted(library.names) == ["one: 1 vs 0", "one: 2 vs 0", "one: 3 vs 1", "one: 3 vs 2"]
    assert library.excluded[["title", "reason"]].to_numpy().tolist() == [
        ["Δx vs WT", "A group has no replicates."]
    ]
    assert set(library["one: 1 vs 0"].values.index[:20]) == set(GENES[20:40])
    tags = library.tags.groupby("contrast")["concept"].agg(set)
    assert tags["one: 3 vs 1"] == {"compound:hydrogen_peroxide", "condition:oxidative_stress"}
    assert tags["one: 3 vs 2"] == {"genetic:δabc"}
    assert library.tags["is_automatic"].all()


def test_the_papers_filters():
    tests = pd.DataFrame(
        {"difference": [0.27, 0.26, -3, 5, 4, 4, np.nan], "p": [0.05, 0, 0.01, 0.06, 0, 0, np.nan]},
        ["kept", "small", "down", "noisy", "faint", "induced", "unmeasured"],
    )
    levels = pd.DataFrame(9.0, [*tests.index, *"abcdefgh"], ["control", "treatment"])
    levels.loc["faint"], levels.loc["induced", "control"] = 0, 0
    contrast = sigatlas.Contrast.from_tests(tests, levels=levels)
    assert contrast.values.index.tolist() == ["induced", "down", "kept"]
    assert len(contrast.platform) == 6


def test_quality_control_says_why():
    def repeat(expression):
        expression[["6", "7", "8"]] = expression[["3", "4", "5"]].to_numpy()

    groups = [(3, "WT", ""), (3, "Δa", ""), (3, "Δb", "")]
    assert derived(groups, edit=repeat).excluded["reason"].tolist() == [
        "The same samples are already compared."
    ]
    assert "under half" in derived(groups, gene_count=2001).excluded["reason"][0]
    assert derived(groups[1:]).excluded["reason"].tolist() == [NO_CONTROL] * 2


def test_noise_does_not_pass_quality_control():
    groups = [(2, "WT", ""), *((2, f"Δg{n}", "") for n in range(4))]
    libraries = [derived(groups, effect=0, seed=seed) for seed in range(10)]
    assert sum(map(len, libraries)) == 0
    assert "than chance" in libraries[0].excluded["reason"][0]


def test_deleting_fur_looks_like_iron_starvation(bacteria):
    name = "fur: delfur_fe2 vs wt_fe"
    matches = bacteria.search(bacteria[name], leave_out=[name])
    conditions = sigatlas.find_concepts(bacteria, matches).table.query("category == 'condition'")
    assert conditions.iloc[0][["name", "is_called", "direction"]].tolist() == [
        "iron starvation",
        True,
        "similar",
    ]


def test_e_coli_on_acetate_is_opposite_to_s_aureus_on_glucose(bacteria):
    matches = bacteria.search(bacteria["omics: bw_ac vs bw_glc"])
    concepts = sigatlas.find_concepts(bacteria, matches).table
    assert concepts.loc["medium:glucose", ["is_called", "direction"]].tolist() == [True, "opposite"]
    universes = matches.groupby(bacteria.contrasts["organism"])["universe"].max()
    assert 700 < universes["staphylococcus-aureus"] <= 773
    assert universes["bacillus-subtilis"] == 0


@pytest.mark.parametrize("organism", ["escherichia-coli", "bacillus-subtilis"])
def test_random_lists_call_no_concept(bacteria, organism):
    assert share_with_a_called_concept(bacteria, organism, 100) <= 0.05
