"""Tables inside R packages, which need only be unpacked, not installed."""

import io
import subprocess
from pathlib import Path

import pandas as pd

_EXPORT = """
arguments <- commandArgs(TRUE)
invisible(lazyLoad(arguments[1]))
write.csv(eval(parse(text = arguments[2])), row.names = FALSE, na = "")
"""


def r_table(database: Path, expression: str) -> pd.DataFrame:
    """The value of an R expression over the objects in an .rdb file, as text."""
    command = ["Rscript", "-e", _EXPORT, str(database.with_suffix("")), expression]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return pd.read_csv(io.BytesIO(output), dtype=str, keep_default_na=False, na_values=[""])
