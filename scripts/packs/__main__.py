"""Rebuild the built-in packs. Each one's pack.toml and README.md are edited directly.

Needs Debian's r-bioc-go.db, or another copy of Bioconductor's GO.sqlite given with --go.
"""

import argparse
import hashlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pandas as pd

import sigatlas
from scripts.packs import bsubtilis, ecoli
from sigatlas.core.packs.writing import table_file

FIXTURES = Path(__file__).parents[2] / "fixtures"
WHEEL = "pymodulon==0.2.1"
WHEEL_SHA256 = "24cf88b53e7dfe69c3bc1d4f3e28b2d30a0bf874eab1930d22208aff3ddd81b8"
DEBIAN_GO = Path("/usr/lib/R/site-library/GO.db/extdata/GO.sqlite")
METHODS = {"ecoli": ["ica", "eadage", "adage"], "bsubtilis": ["ica"]}


def unpack_wheel(folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", WHEEL]
    subprocess.run([*command, "--dest", str(folder)], check=True)
    wheel = next(folder.glob("*.whl"))
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
        raise SystemExit(f"{wheel.name} is not the file that this script was written for.")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--go", type=Path, default=DEBIAN_GO, help="path to GO.sqlite")
    parser.add_argument("--keep-models", action="store_true", help="do not train them again")
    arguments = parser.parse_args()
    if not arguments.go.is_file():
        parser.error(f"{arguments.go} is missing. Install r-bioc-go.db or pass --go.")

    with tempfile.TemporaryDirectory() as folder:
        unpack_wheel(Path(folder))
        data = Path(folder, "pymodulon", "data")
        licence = next(Path(folder).glob("*.dist-info/LICENSE*")).read_text()
        packs = {"ecoli": ecoli.files(data, arguments.go), "bsubtilis": bsubtilis.files(data)}

    for name, files in packs.items():
        files["LICENSE-pymodulon"] = licence
        expression = pd.DataFrame(files["expression.tsv.gz"])
        for method in () if arguments.keep_models else METHODS[name]:
            files[f"{method}.tsv.gz"] = sigatlas.train(expression, method=method)
        for file, contents in files.items():
            raw = contents.encode() if isinstance(contents, str) else table_file(file, contents)[1]
            (FIXTURES / name / file).write_bytes(raw)


main()
