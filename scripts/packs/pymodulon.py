"""The studies that PyModulon stores as JSON, and its regulatory networks."""

import gzip
import io
import json
from pathlib import Path
from typing import Any

import pandas as pd

from sigatlas.core.io.gmt import NamedSet, format_gmt
from sigatlas.core.packs.signs import sign_table


def stored_tables(data: Path, organism: str, *names: str) -> list[pd.DataFrame]:
    stored = _stored(data, organism)
    return [pd.read_json(io.StringIO(stored[name])) for name in names]


def imodulons(data: Path, organism: str) -> pd.DataFrame:
    """Gene by iModulon, with 0 for weights that are within its authors' threshold."""
    [weights] = stored_tables(data, organism, "M")
    thresholds = pd.Series(_stored(data, organism)["thresholds"])
    weights = weights.rename(columns=str)
    return weights.where(weights.abs() > thresholds[weights.columns], 0)


def _stored(data: Path, organism: str) -> Any:
    return json.loads(gzip.decompress((data / "objects" / f"{organism}_data.json.gz").read_bytes()))


def regulon_files(network: pd.DataFrame) -> dict[str, pd.DataFrame | str]:
    """From rows of `regulator`, `gene_id` and `sign`. A pair whose rows disagree has no sign."""
    regulons = []
    for regulator, rows in network.groupby("regulator", sort=False):
        signs = rows.groupby("gene_id")["sign"].mean()
        known = {str(gene): int(sign) for gene, sign in signs.items() if abs(sign) == 1}
        regulons.append(NamedSet(f"{regulator} regulon", "", tuple(signs.index), known))
    return {"regulons.gmt": format_gmt(regulons), "regulon-signs.tsv": sign_table(regulons)}
