import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import kstest

import sigatlas
from sigatlas import InputError
from tests.support.server import FUR

GENES = pd.Index([f"g{number}" for number in range(1000)])


def random_case(seed):
    random = np.random.default_rng(seed)
    sets = {
        f"s{n}": random.choice(GENES, random.integers(5, 40), replace=False) for n in range(100)
    }
    return pd.Series(random.normal(size=len(GENES)), GENES), sets


def run(ranking, sets):
    return sigatlas.gsea(ranking, sigatlas.GeneSets.from_mapping(sets, GENES))


def test_scores_equal_the_running_sum_walked_gene_by_gene():
    ranking, sets = random_case(0)
    ordered = ranking.sort_values(ascending=False)
    for name, score in run(ranking, sets)["es"].items():
        hits = ordered.abs() * ordered.index.isin(sets[name])
        walk = np.cumsum(np.where(hits > 0, hits / hits.sum(), -1 / (hits == 0).sum()))
        assert_allclose(score, walk[np.abs(walk).argmax()])


def test_random_sets_pass_by_chance_only():
    results = [run(*random_case(seed)) for seed in range(20)]
    assert kstest(pd.concat(results)["p"], "uniform").pvalue > 0.01
    # Each direction has its own rate of 5%.
    assert sum((result["q"] <= 0.05).any() for result in results) <= 4


def test_a_planted_set_comes_first():
    ranking, sets = random_case(0)
    ranking[sets["s7"]] -= 2
    first = run(ranking, sets).iloc[0]
    assert (first.name, first["nes"] < 0, first["q"] < 0.01) == ("s7", True, True)


def test_both_approaches_find_the_fur_pathways(ecoli, ecoli_model):
    result = sigatlas.compare(ecoli_model, ecoli.expression, sigatlas.Design(**FUR))
    table = sigatlas.beside_gsea(result, ecoli_model.gene_sets)
    assert table["found_by"]["iron import into cell"] == "both"
    assert set(table["found_by"]) == {"both", "signatures", "gsea", ""}


def test_own_sets_are_translated_and_added(save, ecoli_model):
    gmt = "Fur regulon\tmine\tfepA\tENTC\tb2155\tfhuF\tfiu\tmystery\r\ntiny\t\tfur\r\n"
    sets = sigatlas.read_gene_sets(save(gmt), ecoli_model)
    assert sets == {"Fur regulon": ["b0584", "b0593", "b0805", "b2155", "b4367"]}
    joined = sigatlas.with_gene_sets(ecoli_model, sets, "lab").gene_sets
    assert joined.sizes[["Fur regulon", "Fur regulon (lab)"]].tolist() == [175, 5]
    with pytest.raises(InputError, match="Unknown ids include PA1"):
        sigatlas.read_gene_sets(save("set\t\tPA1\tPA2\n"), ecoli_model)


@pytest.mark.parametrize(
    "text",
    [
        '"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"\n'
        '"a",9,1,1,1,0.01,0.1\n"b",9,-3,1,1,0,0\n"c",0,NA,NA,NA,NA,NA\n',
        "logFC\tlogCPM\tPValue\tFDR\na\t1\t5\t0.01\t0.1\nb\t-3\t5\t0\t0\nc\tNA\tNA\tNA\tNA\n",
        "ID;adj.P.Val;P.Value;t;logFC\na;0,1;0,01;2;1\nb;0;0;-9;-3\nc;;;;\n",
        "# ranks\na\t2\nb\t-3\nc\tNA\n",
    ],
)
def test_result_tables_are_read_by_heading_and_p_0_ranks_first(text, save):
    table = sigatlas.read_gene_table(save(text))
    assert table.index.tolist() == ["b", "a", "c"]
    assert_allclose(table["score"], [-3, 2, np.nan])


@pytest.mark.parametrize("text", ["fur\nfepA\nentC\n", "Gene\nfur\nfepA\nentC", "fur, fepA entC"])
def test_plain_lists(text, save):
    assert sigatlas.read_gene_table(save(text)).index.tolist() == ["fur", "fepA", "entC"]
