"""R's saved objects."""

import warnings
from collections.abc import Collection
from typing import Any

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.io.files import InputFile


def is_rda(file: InputFile) -> bool:
    """Of a file that has been unpacked."""
    return file.content.startswith((b"RDX2\n", b"RDX3\n"))


def read_rda(file: InputFile, *, skipping: Collection[int] = ()) -> Any:
    """The one object in an unpacked `.rda` file.

    Long text takes gigabytes to convert. A data frame's columns at the `skipping` positions are
    left as copies of its first.
    """
    import rdata  # It loads xarray, which is slow, and few runs need it.

    try:
        # It warns of every R class that it reads as the plain one beneath, such as a tibble.
        with warnings.catch_warnings(action="ignore"):
            parsed = rdata.parser.parse_data(file.content, extension=".rda")
            for position in skipping:
                columns = parsed.object.value[0].value
                columns[position] = columns[0]
            objects = rdata.conversion.convert(parsed)
    except Exception as error:  # A damaged file raises errors of many kinds.
        raise InputError(f"{file.name} cannot be read as R data.") from error
    if len(objects) != 1:
        raise InputError(f"{file.name} holds {len(objects)} objects, where one is expected.")
    return next(iter(objects.values()))


def read_rda_frame(file: InputFile) -> pd.DataFrame:
    """A data frame of numbers, named by its first column if that is text, else by its rows."""
    frame = read_rda(file)
    if not isinstance(frame, pd.DataFrame) or frame.empty:
        raise InputError(f"{file.name} does not hold a data frame.")
    if not pd.api.types.is_numeric_dtype(frame.iloc[:, 0]):
        frame = frame.set_index(frame.columns[0])
    if not all(map(pd.api.types.is_numeric_dtype, frame.dtypes)):
        raise InputError(f"{file.name} has text beyond its first column.")
    rows, columns = (pd.Index(map(str, axis)) for axis in frame.axes)
    return pd.DataFrame(frame.to_numpy(dtype=float, na_value=float("nan")), rows, columns)
