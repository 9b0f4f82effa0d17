"""What an overview says of other experiments and of regulators."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sigatlas
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.organism import Organism
from sigatlas.core.overview.directions import Directions
from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.look_alikes import look_alike_sentence
from sigatlas.core.overview.programs import regulator_sentence
from sigatlas.core.pipeline.explaining import with_look_alikes
from sigatlas.core.results.gene_results import GeneResults
from sigatlas.core.search.agreement import agreement

GENES = pd.Index([f"g{number}" for number in range(2000)])
CHANGES = pd.Series(np.linspace(3, 2, 200) * np.tile([1, -1], 100), GENES[:200])
TABLE = pd.DataFrame({"difference": CHANGES.reindex(GENES, fill_value=0), "p": 1e-4, "q": 1e-3})
FINDINGS = Findings(GeneResults(TABLE, "file"), Directions.of(None, "wt", "ko"))


def sharing(count):
    """A list as long as the query, whose cosine with it is about `count` / 200."""
    others = GENES[1000 : 1200 - count]
    return CHANGES.set_axis(GENES[:count].append(others)) * 1.5


def said(lists, organism="human"):
    """`lists` is by a name that starts with its tag. Each is a study, among forty of noise."""
    random = np.random.default_rng(0)
    noise = {
        f"noise {n}": pd.Series(random.normal(size=200), random.choice(GENES, 200, replace=False))
        for n in range(40)
    }
    library = sigatlas.Library.of(
        {n: sigatlas.Contrast(v, GENES, organism=organism) for n, v in (lists | noise).items()}
    ).tagged((name, sigatlas.Concept.named(name.split()[0], "condition")) for name in lists)
    links = [(gene, species, gene) for gene in GENES for species in ("human", "mouse")]
    library = replace(library, orthologs=pd.DataFrame(links, columns=library.orthologs.columns))
    human = Organism("human", "human", "human", 0, GeneIndex(pd.DataFrame(index=GENES)))
    return look_alike_sentence(with_look_alikes(FINDINGS, library, None, human))


def test_agreement_ignores_genes_that_one_side_did_not_measure():
    ours = sigatlas.Contrast(pd.Series({"a": 3, "b": 4, "x": 9}), pd.Index([*"abcx"]))
    theirs = sigatlas.Contrast(pd.Series({"a": 5, "c": 12}), pd.Index([*"abc"]))
    assert agreement(ours, theirs) == pytest.approx(3 * 5 / (5 * 13))


def test_one_weak_study_is_no_resemblance():
    assert said({"heat a": sharing(50)}) == (
        "None of 41 contrasts in the libraries matches convincingly. The nearest, “heat a”, "
        "shares only part of the change."
    )


def test_two_weak_studies_are_one():
    assert "resembles heat (2 studies)." in said({"heat a": sharing(50), "heat b": sharing(60)})


def test_one_close_study_is_enough_and_hides_a_weak_one():
    sentence = said({"heat a": sharing(50), "acid a": sharing(150), "salt a": -sharing(140)})
    assert sentence.endswith("resembles acid (1 study), and is the opposite of salt (1 study).")


def test_another_species_is_named():
    assert "resembles acid in mouse (1 study)" in said({"acid a": sharing(150)}, "mouse")


def test_a_reprocessed_copy_is_pointed_out():
    assert "“acid a” is so close that it may come from" in said({"acid a": sharing(200)})


def test_only_significant_regulators_are_named_with_their_directions():
    table = pd.DataFrame({"activity": [-2, 1, 3], "q": [0.001, 0.01, 0.3]}, ["Fur", "Zur", "Crp"])
    assert regulator_sentence(replace(FINDINGS, regulators=table)) == (
        "Judging by their target genes, Fur is less active in ko, and Zur is more active."
    )


def test_the_first_look_alike_of_a_fur_deletion_is_about_iron():
    pack, library = sigatlas.load_pack("ecoli"), sigatlas.load_library("ecoli")
    name = "fur: delfur_fe2 vs wt_fe"
    table = pd.DataFrame({"difference": library[name].values, "p": 1e-4, "q": 1e-3})
    table = table.reindex(library[name].platform).fillna({"difference": 0, "p": 1, "q": 1})
    findings = replace(FINDINGS, genes=GeneResults(table, "file"))
    findings = with_look_alikes(findings, library, None, pack.organism)
    assert "this resembles iron starvation (1 study)" in look_alike_sentence(findings)
    assert findings.closest("similar")["title"].iloc[0].startswith("DPD")
    names = [*library.contrasts["title"], *(concept.name for concept in library.ontology.values())]
    assert not [name for name in names if "FPS" in name or "PAL." in name]
