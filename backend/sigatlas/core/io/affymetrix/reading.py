"""Reading that trusts no size in a file. What is wrong with the file surfaces as a ValueError."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigatlas.core.errors import InputError

Ints = NDArray[np.int64]
Records = NDArray[np.void]

# Binary files store a cell's coordinates in 16 bits.
LONGEST_SIDE = 2**16


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Turn any fault in parsing into the one thing that a user can act on."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{name} is damaged or incomplete. Try a fresh copy of it.") from error


class Cursor:
    """Moves only forwards through binary content, so the work is bounded by the file's length."""

    def __init__(self, content: bytes, byte_order: str) -> None:
        self._content = content
        self._byte_order = byte_order
        self._position = 0

    def skip(self, size: int) -> None:
        if not 0 <= size <= len(self._content) - self._position:
            raise ValueError(f"no {size} bytes at {self._position}")
        self._position += size

    def skip_to(self, position: int) -> None:
        self.skip(position - self._position)

    def take(self, size: int) -> bytes:
        self.skip(size)
        return self._content[self._position - size : self._position]

    def unpack(self, codes: str) -> tuple[Any, ...]:
        codes = self._byte_order + codes
        return struct.unpack(codes, self.take(struct.calcsize(codes)))

    def count(self) -> int:
        return int(self.unpack("I")[0])

    def counted_bytes(self) -> bytes:
        return self.take(self.count())


def setting(text: bytes, key: bytes) -> bytes:
    """The value on the first line of the form `key=value`, below the section's title."""
    start = text.index(b"\n" + key + b"=") + len(key) + 2
    return text[start : text.index(b"\n", start)].strip()


def read_columns(lines: bytes, header: bytes, types: dict[str, str]) -> Records:
    """The named columns of tab-separated lines."""
    if not lines.strip():
        raise ValueError("no cells")
    titles = header.decode("latin-1").split()
    return np.loadtxt(
        io.BytesIO(lines),
        dtype=list(types.items()),
        usecols=[titles.index(title) for title in types],
        delimiter="\t",
        comments=None,
        encoding="latin-1",
        ndmin=1,
    )


def cell_numbers(cells: Records, rows: int, columns: int) -> Ints:
    """Turn the fields X and Y into positions on a chip that is counted row by row."""
    for field, side in (("X", columns), ("Y", rows)):
        if side > LONGEST_SIDE or not ((cells[field] >= 0) & (cells[field] < side)).all():
            raise ValueError("cells outside the chip")
    return cells["Y"].astype(np.int64) * columns + cells["X"].astype(np.int64)
