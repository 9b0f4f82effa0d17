"""`sigatlas.analyze` on planted signals, with parts missing."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import sigatlas

GROUPS = {"control": "wt", "treatment": "ko"}
PLANTED = [f"orf{number}x" for number in range(20)]


def noise(seed=0):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.lognormal(5, 1, (600, 1)) * rng.gamma(100, 0.01, (600, 6)))
    names = [f"{group}_{number}" for group in ("wt", "ko") for number in (1, 2, 3)]
    return pd.DataFrame(counts, [f"orf{number}x" for number in range(600)], names)


@pytest.fixture(scope="module")
def table():
    table = noise()
    table.loc[PLANTED, "ko_1":] *= 8
    return table


@pytest.fixture(scope="module")
def results(table):
    genes = sigatlas.analyze(table, **GROUPS, organism="none").genes
    names = {"difference": "logFC", "level": "AveExpr", "p": "P.Value", "q": "adj.P.Val"}
    return genes[[*names]].rename(columns=names)


@pytest.fixture
def gmt(save):
    others = (f"other {n}\t\t" + "\t".join(f"orf{n + k}x" for k in range(20)) for n in (100, 200))
    return save("\n".join(["planted\t\t" + "\t".join(PLANTED), *others]), "lab.gmt")


def test_ids_of_no_organism_get_their_genes_and_a_reason_for_each_gap(table, tmp_path):
    result = sigatlas.analyze(table, **GROUPS)
    assert set(result.genes.index[:20]) == set(PLANTED)
    assert result.signatures is result.gene_sets is result.matches is result.processes is None
    assert list(result.gaps) == ["signatures", "gene_sets", "search", "processes"]
    assert "fit no installed organism" in result.warnings[0]
    assert "are higher and" in repr(result).splitlines()[1]
    result.save(tmp_path)
    written = {path.stem for path in tmp_path.iterdir()}
    assert written >= {"report", "genes", "receipt"}
    assert not written & {"differential", "gsea", "matches", "terms"}


def test_noise_changes_no_gene():
    result = sigatlas.analyze(noise(1), **GROUPS, organism="none")
    assert result.overview()[0].startswith("None of the")


def test_own_sets_need_no_pack(table, gmt):
    result = sigatlas.analyze(table, **GROUPS, organism="none", gene_sets=gmt)
    assert result.gene_sets.query("q <= 0.05").index[0] == "planted"
    assert result.processes.index.tolist() == ["planted"]


@pytest.mark.parametrize("form", ["file", "ids in a column", "groups by sample", "sheet"])
def test_every_form_of_input_gives_the_same_genes(table, save, form):
    groups = {name: name[:2] for name in table}
    counts, samples = {
        "file": (save(table[::-1].to_csv()), None),
        "ids in a column": (table.reset_index(names="gene"), None),
        "groups by sample": (table, groups),
        "sheet": (table, pd.DataFrame({"sample": [*groups], "group": [*groups.values()]})),
    }[form]
    found = sigatlas.analyze(counts, samples=samples, **GROUPS, organism="none")
    assert_frame_equal(found.genes, sigatlas.analyze(table, **GROUPS, organism="none").genes)


def test_a_result_table_keeps_its_numbers_and_takes_names_for_its_sides(results, gmt):
    result = sigatlas.analyze(results, **GROUPS, organism="none", gene_sets=gmt)
    assert np.allclose(result.genes["q"], results["adj.P.Val"][result.genes.index], equal_nan=True)
    assert "“planted” (higher)" in repr(result)
    assert "lower in ko" in repr(result)
    assert "--samples" not in result.report.asked.command()


def test_a_filtered_table_is_not_tested_for_sets(results, gmt):
    filtered = results[results["adj.P.Val"] < 0.05]
    result = sigatlas.analyze(filtered, organism="none", gene_sets=gmt)
    assert result.gene_sets is None
    assert "whole table" in result.gaps["gene_sets"]
    assert "<svg" in result.report.html()


def test_of_a_genes_rows_the_best_expressed_is_used(results):
    weak = results.loc[["orf0x"]].assign(AveExpr=-3.0, logFC=-9.0)
    result = sigatlas.analyze(pd.concat([weak, results]), organism="none")
    assert result.genes.loc["orf0x", "difference"] == pytest.approx(results.loc["orf0x", "logFC"])


def test_a_table_without_p_values_gives_leads(results):
    result = sigatlas.analyze(results[["logFC"]], organism="none")
    assert "only leads" in result.overview()[0]
    assert "Higher in the treatment" in result.report.html()


def test_ids_stay_text_in_the_report_and_the_notebook(table):
    result = sigatlas.analyze(table.add_suffix("<i>", axis=0), **GROUPS, organism="none")
    for page in (result.report.html(), result._repr_html_()):
        assert "x&lt;i&gt;" in page
        assert "x<i>" not in page


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"organism": "yeti"}, "No organism named yeti"),
        ({"organism": "ecoli"}, "0 of 600 gene ids"),
        ({"organism": "none", "model": "ecoli-ica"}, "That model is for E. coli"),
    ],
)
def test_a_wrong_organism_is_explained(table, options, cause):
    with pytest.raises(sigatlas.InputError, match=cause):
        sigatlas.analyze(table, **GROUPS, **options)


def test_what_cannot_be_analysed_is_refused_with_its_cause(table, results, save):
    for given, options, cause in [
        (save(table.to_csv(index=False)), GROUPS, "no column of gene ids"),
        (save(results.to_csv(index=False), "res.csv"), {}, "no column of gene ids"),
        (results.drop(columns="logFC"), {}, "no column of fold changes"),
        (results.assign(**{"P.Value": 7.0}), {}, "between 0 and 1"),
        (results, {"blocks": ["day"]}, "results of a test"),
    ]:
        with pytest.raises(sigatlas.InputError, match=cause):
            sigatlas.analyze(given, organism="none", **options)
