"""From a list of names to a contrast in an organism's gene ids."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.io.files import FileOrPath, InputFile
from sigatlas.core.search.contrast import Contrast, both_ways
from sigatlas.core.search.gene_lists import GeneList, ListOptions, read_list
from sigatlas.core.search.library import FEWEST_GENES

LEAST_KNOWN_SHARE = 0.2
STRONGEST_SHARE = 0.1
_NAMES_TO_GUESS_BY = 500


@dataclass(frozen=True)
class Query:
    contrast: Contrast
    notes: list[str]
    """What became of the list, in sentences."""


def read_query(
    file: FileOrPath,
    organisms: Mapping[str, GeneIndex],
    *,
    organism: str = "",
    is_ranked: bool = False,
    value_column: str = "",
    p_column: str = "",
) -> Query:
    """Read a result table, a ranking, a list or a GMT file. The organism can be guessed."""
    file = InputFile.of(file)
    names = read_list(file, ListOptions(is_ranked, value_column, p_column))
    organism = organism or best_organism(names.values.index, organisms)
    if organism not in organisms:
        raise InputError(f"There is no organism named {organism}: try {listing(organisms)}.")
    return resolve(names, organisms[organism], organism)


def best_organism(names: pd.Index, organisms: Mapping[str, GeneIndex]) -> str:
    """Letter case counts too, since that alone tells most human symbols from a mouse's."""
    if not organisms:
        raise InputError("No organism is installed. Install a pack first.")
    sample = names[:: 1 + len(names) // _NAMES_TO_GUESS_BY]

    def fit(organism: str) -> float:
        index = organisms[organism]
        return index.count_genes(sample) + int(sample.isin(index.symbols).sum()) / 2

    return max(organisms, key=fit)


def resolve(names: GeneList, index: GeneIndex, organism: str) -> Query:
    if names.values.empty:
        raise InputError("The list has no genes.")
    everything = names.values.index.append([] if names.measured is None else [names.measured])
    found = {name: index.match(name).genes for name in everything.unique().tolist()}
    genes = {name: own[0] for name, own in found.items() if len(own) == 1}
    listed = names.values.index.unique().tolist()
    unknown = [name for name in listed if not found[name]]
    ambiguous = [name for name in listed if len(found[name]) > 1]
    tags = pd.Index([genes.get(name, "") for name in names.values.index.tolist()], dtype=str)
    values = names.values.set_axis(tags)[tags != ""]
    _require_enough(values.index.nunique(), len(listed), [*unknown, *ambiguous], index)
    notes, platform = [*names.notes], index.tags
    is_ranking = not names.is_filtered and _is_whole_ranking(values.abs(), index)
    if names.measured is not None:
        platform = pd.Index([genes[name] for name in names.measured.tolist() if name in genes])
    elif is_ranking:
        platform = values.index
        values = values[values.abs() >= values.abs().quantile(1 - STRONGEST_SHARE)]
        notes.append(f"The ranking has {len(platform):,} genes, so its strongest tenth is used.")
    torn = both_ways(values)
    symbols = [index.symbols[gene] or gene for gene in torn]
    # Probes of one gene may disagree. In a list that was typed, it is a mistake to put right.
    if len(torn) and not (names.is_filtered or is_ranking):
        raise InputError(f"A gene cannot be both up and down. Take out {listing(symbols)}.")
    left_out = {
        f"Not known for {index.organism}": unknown,
        "Names of more than one gene": ambiguous,
        "Left out for being both up and down": symbols,
    }
    notes += [f"{cause}: {listing(own, most=8)}." for cause, own in left_out.items() if own]
    return Query(
        Contrast(values.drop(torn) if len(torn) else values, platform, names.is_directed, organism),
        notes,
    )


def _is_whole_ranking(sizes: pd.Series, index: GeneIndex) -> bool:
    """A long list of changed genes has a gap around zero, and a ranking of all genes has none."""
    share = len(sizes) / len(index.tags)
    if share < 0.25 or sizes.nunique() <= 2:
        return False
    return share > 0.75 or bool(sizes.quantile(0.01) < sizes.median() / 10)


def _require_enough(known: int, listed: int, others: list[str], index: GeneIndex) -> None:
    if known >= max(FEWEST_GENES, LEAST_KNOWN_SHARE * listed):
        return
    if not others:
        raise InputError(
            f"Too few genes: at least {FEWEST_GENES} are needed, and there are {known}."
        )
    raise InputError(
        f"Too few genes are known for {index.organism}: {known:,} of {listed:,}, where at least "
        f"{FEWEST_GENES} and a fifth are needed. Unknown names include {listing(others[:3])}. "
        f"Check the organism, and use symbols or ids like {index.tags[0]}."
    )
