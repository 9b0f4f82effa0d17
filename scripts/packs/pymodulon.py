"""The studies that PyModulon stores as JSON, and its regulatory networks."""

import gzip
import io
import json
from pathlib import Path

import pandas as pd

from sigatlas.core.io.gmt import NamedSet, format_gmt
from sigatlas.core.packs.signs import sign_table


def stored_tables(data: Path, organism: str, *names: str) -> list[pd.DataFrame]:
    path = data / "objects" / f"{organism}_data.json.gz"
    stored = json.loads(gzip.decompress(path.read_bytes()))
    return [pd.read_json(io.StringIO(stored[name])) for name in names]


def regulon_files(network: pd.DataFrame) -> dict[str, pd.DataFrame | str]:
    """From rows of `regulator`, `gene_id` and `sign`. A pair whose rows disagree has no sign."""
    regulons = []
    for regulator, rows in network.groupby("regulator", sort=False):
        signs = rows.groupby("gene_id")["sign"].mean()
        known = {str(gene): int(sign) for gene, sign in signs.items() if abs(sign) == 1}
        regulons.append(NamedSet(f"{regulator} regulon", "", tuple(signs.index), known))
    return {"regulons.gmt": format_gmt(regulons), "regulon-signs.tsv": sign_table(regulons)}
