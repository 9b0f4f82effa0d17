"""Writing results, but never over their inputs."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from sigatlas.core.errors import InputError, listing


def write_files(files: Mapping[Path, str | bytes], inputs: Iterable[Path]) -> None:
    targets = {path.resolve() for path in files}
    if lost := [path for path in inputs if path.resolve() in targets]:
        raise InputError(f"The results would overwrite {listing(lost)}. Choose another --out.")
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        except OSError as error:
            raise InputError(f"Cannot write to {path}: {error.strerror}.") from error
