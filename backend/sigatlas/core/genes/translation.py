"""From a file's row names to a model's genes, with a receipt for every row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sigatlas.core.arrays import Floats
from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import LOCUS_TAG, GeneIndex, NameMatch

Fate = Literal["matched", "translated", "merged", "ambiguous", "unknown", "removed", "imputed"]

_SUMMARY_ROW = re.compile(
    r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|no_feature|ambiguous|too_low_aQual"
    r"|not_aligned|alignment_not_unique|(grand )?total|sum",
    re.IGNORECASE,
)
_DAMAGED = "A spreadsheet turned this name into a date or a rounded number"


@dataclass(frozen=True)
class Translation:
    rows: pd.DataFrame
    """For each input row: `input`, `fate`, `gene` ("" where the row is not used) and `detail`."""
    genes: pd.Index
    """The model's genes, which are imputed if the file lacks them."""

    @property
    def is_used(self) -> pd.Series:
        return self.rows["gene"] != ""

    def merged(self, values: Floats, samples: Sequence[str], *, add: bool) -> pd.DataFrame:
        """One row a gene, the model's first, from the values of the rows that are used."""
        table = pd.DataFrame(values, self.rows["gene"][self.is_used], pd.Index(samples), copy=False)
        table = merge_repeats(table, add=add)
        order = self.genes[self.genes.isin(table.index)].append(table.index.difference(self.genes))
        return table.reindex(order.rename("gene"))

    def receipt(self, measured: pd.Index, *, added: bool) -> pd.DataFrame:
        """The input rows, then the model's genes that had to be imputed."""
        rows = self.rows.copy()
        rule = "Added to" if added else "Averaged with"
        rows.loc[rows["fate"] == "merged", "detail"] = f"{rule} the other rows of this gene"
        is_blank = self.is_used & ~rows["gene"].isin(measured)
        rows.loc[is_blank, ["fate", "gene", "detail"]] = ["removed", "", "Has no values"]
        missing = self.genes[~self.genes.isin(measured)]
        detail = "Not in the file, so estimated from the five most similar genes"
        imputed = pd.DataFrame({"input": "", "fate": "imputed", "gene": missing, "detail": detail})
        return pd.concat([rows, imputed], ignore_index=True).set_index("input")

    def require_enough(self, index: GeneIndex, others: Iterable[GeneIndex] = ()) -> None:
        """Stop if the ids belong to another organism or annotation, or too few genes are here."""
        named = self.rows[self.rows["fate"] != "removed"]
        found = named["gene"][named["gene"] != ""]
        modelled = int(self.genes.isin(found).sum())
        rate, coverage = len(found) / max(len(named), 1), modelled / len(self.genes)
        if coverage >= 0.5 or (rate >= 0.5 and coverage >= 0.1):
            return
        if rate >= 0.5:
            raise InputError(
                f"The table has only {modelled:,} of the model's {len(self.genes):,} genes. "
                "Signatures need the whole table, not only the genes that changed."
            )
        unknown = named["input"][named["gene"] == ""].drop_duplicates()
        examples = ", ".join(name[:40] for name in unknown.iloc[:: max(len(unknown) // 3, 1)][:3])
        message = (
            f"{len(found):,} of {len(named):,} gene ids ({rate:.0%}) are known for "
            f"{index.organism}. Unknown ids include {examples or 'blank ones'}, where the model "
            f"has ids like {self.genes[0]}. "
        )
        counts = {other.organism: other.count_genes(named["input"]) for other in others}
        best = max(counts, key=counts.__getitem__, default="")
        if best and counts[best] > max(2 * found.nunique(), len(named) / 10):
            message += f"They fit {best} better ({counts[best]:,} genes): choose its model, or give"
        else:
            message += "If they come from another strain or annotation, give"
        raise InputError(f"{message} a mapping table from your ids to the model's.")


def translate(names: Sequence[str], index: GeneIndex, genes: pd.Index) -> Translation:
    matches = {name: index.match(name) for name in dict.fromkeys(names)}
    present = {match.genes[0] for match in matches.values() if len(match.genes) == 1}
    fates = {name: _fate(match, index, present) for name, match in matches.items()}
    rows = pd.DataFrame([fates[name] for name in names], columns=["fate", "gene", "detail"])
    rows.insert(0, "input", np.asarray(names, dtype=object))
    rows = rows.astype(str)
    rows.loc[rows["gene"].duplicated(keep=False) & (rows["gene"] != ""), "fate"] = "merged"
    return Translation(rows, genes)


def merge_repeats(table: pd.DataFrame, *, add: bool) -> pd.DataFrame:
    """One row a gene. Counts are to be added, and any other values averaged."""
    if table.index.is_unique:
        return table
    by_gene = table.groupby(level=0, sort=False)
    return by_gene.sum(min_count=1) if add else by_gene.mean()


def is_summary_row(name: str) -> bool:
    return bool(_SUMMARY_ROW.fullmatch(name))


def _fate(match: NameMatch, index: GeneIndex, present: set[str]) -> tuple[Fate, str, str]:
    if not match.genes:
        if not match.name:
            return "removed", "", "Has no id"
        if is_summary_row(match.name):
            return "removed", "", "A summary of reads, not a gene"
        return "unknown", "", _DAMAGED if match.is_damaged else ""
    if len(match.genes) > 1:
        cause = f"{_DAMAGED}. " if match.is_damaged else ""
        return "ambiguous", "", f"{cause}Could be {listing(match.genes)}"
    gene = match.genes[0]
    if match.is_damaged:
        return "translated", gene, f"{_DAMAGED}, and only this gene fits"
    if match.matched_by == LOCUS_TAG:
        return "matched", gene, ""
    # A symbol that is another gene's alias is in doubt unless that gene has a row of its own.
    aliased = index.aliased_as(match.name) if match.matched_by == "symbol" else ()
    if rivals := [other for other in aliased if other not in present]:
        return "ambiguous", gene, f"Taken as a symbol, but also an alias of {listing(rivals)}"
    return "translated", gene, f"By {match.matched_by}"
