"""What a typed list of genes means to a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import split_names
from sigatlas.core.genes.resolving import resolve
from sigatlas.core.io.files import InputFile
from sigatlas.core.results.from_table import read_gene_table
from sigatlas.core.stats.adjustment import SIGNIFICANCE
from sigatlas.server.catalog.loading import LoadedModel
from sigatlas.server.catalog.models import Signature

MOST_GENES_FROM_A_FILE = 200


@dataclass
class ResolvedList:
    genes: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    ambiguous: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unmeasured: list[str] = field(default_factory=list)

    def report(self) -> dict[str, object]:
        return {
            "used": len(self.genes),
            "unknown": self.unknown,
            "ambiguous": [{"name": n, "candidates": genes} for n, genes in self.ambiguous.items()],
            "unmeasured": self.unmeasured,
        }


def listed_genes(
    model: LoadedModel, text: str, signatures: Sequence[Signature] = ()
) -> ResolvedList:
    """The model's genes among the names and signatures. A list that yields none is refused."""
    receipt = resolve(split_names(text), model.core.gene_index)
    genes, background = receipt.gene_by_name, model.core.background
    found = ResolvedList(
        [gene for gene in genes.values() if gene in background],
        receipt.unknown,
        receipt.ambiguous,
        [name for name, gene in genes.items() if gene not in background],
    )
    in_signatures = model.members["signature"].isin(model.signature_names(signatures))
    found.genes = list(dict.fromkeys([*found.genes, *model.members["gene"][in_signatures]]))
    if not found.genes:
        raise InputError(_why_empty(found, model.row.organism.common_name))
    return found


def strongest_genes(file: InputFile) -> dict[str, object]:
    table = read_gene_table(file)
    wanted, rule = table, ""
    if table["q"].notna().any():
        wanted, rule = table[table["q"] <= SIGNIFICANCE], f" with q ≤ {SIGNIFICANCE}"
    if wanted.empty:
        raise InputError(f"{file.name} has no genes{rule}.")
    genes = wanted.index.unique().tolist()
    note = f"{file.name} has {len(genes):,} genes{rule}."
    if len(genes) > MOST_GENES_FROM_A_FILE:
        order = "strongest" if table["score"].notna().any() else "first"
        note += f" These are the {order} {MOST_GENES_FROM_A_FILE}."
    return {"genes": genes[:MOST_GENES_FROM_A_FILE], "note": note}


def _why_empty(found: ResolvedList, organism: str) -> str:
    ambiguous = [f"{name} ({' or '.join(genes)})" for name, genes in found.ambiguous.items()]
    causes = {
        f"Not known as {organism} genes": found.unknown,
        "Names of more than one gene": ambiguous,
        "Not measured in this model's compendium": found.unmeasured,
    }
    sentences = [f"{cause}: {listing(names)}." for cause, names in causes.items() if names]
    return " ".join(sentences) or "Give at least one gene."
