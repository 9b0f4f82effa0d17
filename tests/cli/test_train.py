import pandas as pd
import pytest

from tests.support.packs import new_organism_texts


@pytest.fixture
def matrix(tmp_path):
    (tmp_path / "counts.tsv").write_text(new_organism_texts()["matrix"])
    return tmp_path / "counts.tsv"


@pytest.mark.parametrize("method", ["ica", "eadage"])
def test_weights_trained_on_counts_analyse_with_the_same_counts(run, analyze, matrix, method):
    out = matrix.with_name("weights.tsv.gz")
    trained = run("train", matrix, "--method", method, "--nodes", 8, "--members", 2, "--out", out)
    assert trained.status == 0
    assert "taken for counts" in trained.out
    assert pd.read_table(out, index_col=0).columns.tolist() == [f"Node{n}" for n in range(1, 9)]
    assert sorted(path.name for path in matrix.parent.iterdir()) == ["counts.tsv", out.name]

    groups = "--control", "rest", "--treatment", "heat"
    result = analyze(matrix, *groups, "--weights", out, "--compendium", matrix)
    best = result.table("differential").query("difference > 0").iloc[0]
    assert best["drivers"].startswith("bug00")
    assert best["q"] < 1e-4


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("counts.tsv", (), "would overwrite"),
        ("absent/weights.tsv", (), "a folder that exists"),
        ("weights.tsv", ("--nodes", 50), "at most 23 nodes"),
    ],
)
def test_a_refusal_comes_before_any_training(run, matrix, out, options, message):
    refused = run("train", matrix, *options, "--out", matrix.parent / out)
    assert (refused.status, refused.out) == (2, "")
    assert message in refused.err
