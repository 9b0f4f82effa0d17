import sys
from types import SimpleNamespace

import pandas as pd
import pytest

from sigatlas.cli.main import main


@pytest.fixture
def analyze(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, with its results in a folder of the test's own."""

    def run(*arguments, out=tmp_path / "out"):
        words = ["sigatlas", "analyze", *arguments, "--out", out]
        monkeypatch.setattr(sys, "argv", list(map(str, words)))
        with pytest.raises(SystemExit) as exit_:
            main()
        printed = capsys.readouterr()
        return SimpleNamespace(
            status=exit_.value.code,
            out=printed.out,
            err=printed.err,
            folder=out,
            table=lambda name: pd.read_table(out / f"{name}.tsv", index_col=0),
        )

    return run
