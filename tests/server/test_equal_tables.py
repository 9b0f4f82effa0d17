"""The command, the API and Python give the same tables for the same files."""

import io

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import sigatlas
from sigatlas.cli.main import app
from sigatlas.server.packs.atlas import DatabaseAtlas
from tests.support.experiments import as_file, feature_counts, result_table
from tests.support.sharing import tables_of, whole_overview

ALWAYS = {"genes", "differential", "pathways", "gsea", "matches", "concepts", "terms", "receipt"}


def read(text):
    return pd.read_table(io.StringIO(text), index_col=0)


@pytest.mark.parametrize("content", ["counts", "results"])
def test_the_tables_are_equal(content, api, counts, tmp_path, monkeypatch):
    counts.loc["gfp"] = [50, 60, 55, 900, 800, 850]
    has_samples = content == "counts"
    text = feature_counts(counts) if has_samples else result_table(counts).to_csv(sep="\t")
    groups = {"control": "wt", "treatment": "ko"} if has_samples else {}
    file = tmp_path / "counts.txt"
    file.write_text(text)

    dataset = api.read(api.send("dataset/", {"files": as_file(text)}))
    analysis = api.finish("analysis/", {"dataset": dataset["id"], **groups})
    whole_overview(api, analysis)
    served = tables_of(api, analysis)

    monkeypatch.setattr("sigatlas.cli.installed.has_database", lambda: True)
    monkeypatch.setattr("sigatlas.cli.installed.open_database_as", lambda _: None)
    options = [f"--{role}={name}" for role, name in groups.items()]
    app(["analyze", str(file), *options, f"--out={tmp_path / 'cli'}"], standalone_mode=False)
    sigatlas.analyze(file, **groups, atlases=[DatabaseAtlas()]).save(tmp_path / "python")

    names = {name.removesuffix(".tsv") for name in served if name.endswith(".tsv")}
    assert names >= ALWAYS
    assert "gfp" in read(served["genes.tsv"]).index
    assert read(served["matches.tsv"])["score"].any()
    for folder in (tmp_path / "cli", tmp_path / "python"):
        assert {path.stem for path in folder.glob("*.tsv")} == names
        for name in sorted(names):
            written = read((folder / f"{name}.tsv").read_text())
            assert_frame_equal(read(served[f"{name}.tsv"]), written, obj=name)
