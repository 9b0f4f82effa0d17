"""The processes behind a comparison's changed genes, by MONA on that one level."""

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.genes.sets import GeneSets
from sigatlas.core.mona.redundancy import CALLED_ABOVE
from sigatlas.core.mona.responders import Thresholds, by_thresholds

LEVEL = "mRNA"
THRESHOLDS = Thresholds(min_change=1)


def process_sets(sets: GeneSets) -> GeneSets:
    """GO's, if there are any. Regulons would only repeat the signatures' names."""
    processes = sets.of_kind("process")
    return processes if len(processes.names) else sets


def changed_genes(genes: pd.DataFrame) -> pd.Series:
    """The log2 changes of those that count as responding."""
    if genes[["p", "q"]].isna().all(axis=None):
        raise InputError("Processes need p-values, and so replicates.")
    changes = genes["difference"][by_thresholds(genes, THRESHOLDS).calls == 1]
    if changes.empty:
        raise InputError("No gene changed twofold with q ≤ 0.05, so there is nothing to explain.")
    return changes


def called_terms(terms: pd.DataFrame) -> pd.DataFrame:
    """The leader of each group of near-duplicates that is more likely active than not."""
    return terms[(terms["group"] == terms.index) & (terms["group_probability"] > CALLED_ABOVE)]


def likely_processes(terms: pd.DataFrame, sets: GeneSets, genes: pd.DataFrame) -> pd.DataFrame:
    """One for each group of near-duplicates, with its `probability` and genes `up` and `down`."""
    leaders = called_terms(terms)
    changes = changed_genes(genes)
    by_term = [changes[changes.index.isin(sets.genes_of(term))] for term in leaders.index]
    table = pd.DataFrame(
        {
            "probability": leaders["group_probability"].clip(upper=1),
            "up": [int((values > 0).sum()) for values in by_term],
            "down": [int((values < 0).sum()) for values in by_term],
        }
    )
    # Many are all but certain, and then the one with more changed genes tells more.
    order = (table["probability"].round(1) * 10**6 + table["up"] + table["down"]).to_numpy()
    return table.iloc[(-order).argsort(kind="stable")].rename_axis("term")
