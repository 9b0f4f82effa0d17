"""The small tables in tests/core/limma, with what R made of them."""

from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).parents[1] / "core" / "limma"


def sheet_of(text):
    return pd.DataFrame({c.split()[0]: c.split()[1:] for c in text.split(";")}).rename(index=str)


def case_in(file, name):
    """The sheet, the values and R's results."""
    expected = pd.read_table(FOLDER / file).query("case == @name")
    sheet = sheet_of(expected["sheet"].iloc[0])
    values = np.array(expected["values"].str.split().tolist(), dtype=float)
    return sheet, pd.DataFrame(values, columns=sheet.index), expected
