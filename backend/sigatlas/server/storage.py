"""Tables and uploads in files under the data folder. A file is whole before any row names it."""

import hashlib
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from django.conf import settings
from django.db.transaction import atomic

from sigatlas.core.io.archive import load_tables, pack_tables


@dataclass(frozen=True)
class StoredFile:
    name: str
    sha256: str


def save(folder: str, tables: Mapping[str, pd.DataFrame]) -> StoredFile:
    return save_bytes(folder, [pack_tables(tables)], suffix=".npz")


def save_bytes(folder: str, chunks: Iterable[bytes], *, suffix: str = "") -> StoredFile:
    name = f"{folder}/{uuid.uuid4().hex}{suffix}"
    target, checksum = path(name), hashlib.sha256()
    target.parent.mkdir(exist_ok=True)
    partial = target.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            for chunk in chunks:
                file.write(chunk)
                checksum.update(chunk)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return StoredFile(name, checksum.hexdigest())


class NewFiles(ExitStack):
    """Saves files, and deletes them again if its block fails."""

    def save(self, folder: str, tables: Mapping[str, pd.DataFrame]) -> StoredFile:
        return self._undoable(save(folder, tables))

    def save_bytes(self, folder: str, chunks: Iterable[bytes]) -> StoredFile:
        return self._undoable(save_bytes(folder, chunks))

    def _undoable(self, stored: StoredFile) -> StoredFile:
        self.push(lambda failure, *_: delete(stored.name) if failure else None)
        return stored


@contextmanager
def transaction() -> Iterator[NewFiles]:
    """Rows and files that stay or go together."""
    with NewFiles() as files, atomic():
        yield files


def read_bytes(name: str) -> bytes:
    return path(name).read_bytes()


def load(name: str) -> dict[str, pd.DataFrame]:
    return load_tables(path(name))


def delete(name: str) -> None:
    path(name).unlink(missing_ok=True)


def path(name: str) -> Path:
    return Path(settings.DATA_DIR) / name
