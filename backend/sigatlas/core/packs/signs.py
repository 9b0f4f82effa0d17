"""The table that says whether each regulator activates or represses each of its targets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.resolving import resolve
from sigatlas.core.io.gmt import NamedSet

SIGN_COLUMNS = ["set", "gene", "sign"]


def with_signs(
    sets: list[NamedSet], table: pd.DataFrame, index: GeneIndex, file: str
) -> list[NamedSet]:
    """Give the sets their signs. As in a GMT file, genes that are not known are left out."""
    if lacking := [column for column in SIGN_COLUMNS if column not in table]:
        raise InputError(f"{file} needs a column named {lacking[0]}.")
    table = table.assign(sign=pd.to_numeric(table["sign"], errors="coerce"))
    if len(odd := table[~table["sign"].isin([1, -1, 0])]):
        raise InputError(
            f"In {file}, a sign must be 1 (activates), -1 (represses) or 0 (not known), unlike "
            f"that of {odd['gene'].iloc[0]} in {odd['set'].iloc[0]}."
        )
    genes = resolve(dict.fromkeys(table["gene"]), index).gene_by_name
    members = {found.name: set(found.genes) for found in sets}
    signs: defaultdict[str, dict[str, int]] = defaultdict(dict)
    strays = []
    for name, given, sign in table[SIGN_COLUMNS].itertuples(index=False):
        if not sign or given not in genes:
            continue
        if genes[given] not in members.get(name, ()):
            strays.append(f"{given} in {name}")
        elif signs[name].setdefault(genes[given], int(sign)) != sign:
            raise InputError(f"{file} gives both signs to {given} in {name}.")
    if strays:
        raise InputError(f"{file} has signs for members that the sets lack: {listing(strays)}.")
    return [replace(found, signs=signs[found.name]) for found in sets]


def sign_table(sets: Iterable[NamedSet]) -> pd.DataFrame:
    """One row for each member whose sign is known, indexed by its set."""
    rows = [(found.name, *pair) for found in sets for pair in sorted(found.signs.items())]
    return pd.DataFrame(rows, columns=SIGN_COLUMNS).set_index("set")
