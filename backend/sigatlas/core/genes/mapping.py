"""The user's own table from their gene ids to the organism's."""

from sigatlas.core.errors import InputError, listing
from sigatlas.core.genes.names import GeneIndex, split_names
from sigatlas.core.io.tables import Table

_MOST_COLUMNS = 20


def with_mapping(index: GeneIndex, table: Table) -> GeneIndex:
    """The column that names most known genes is the target; the others hold names for them."""
    if table.width < 2:
        raise InputError(f"{table.name} needs two columns: your gene ids, and the model's.")
    cells = table.text_frame()
    # The first line may be a pair too. If it is a header, it matches nothing.
    columns = [[table.header[c], *cells[c].tolist()] for c in range(table.width)][:_MOST_COLUMNS]
    fits = [index.count_genes(column[1:] or column) for column in columns]
    if not any(fits):
        raise InputError(
            f"No column of {table.name} holds ids known for {index.organism}, "
            f"such as {listing(index.tags[:2])}."
        )
    targets = columns.pop(max(range(len(columns)), key=lambda column: (fits[column], column)))
    genes = [
        index.match(cell).genes
        or [g for name in split_names(cell) for g in index.match(name).genes]
        for cell in targets
    ]
    pairs = (
        (name, gene)
        for column in columns
        for name, found in zip(column, genes, strict=True)
        for gene in found
        if name
    )
    return index.with_names(pairs, "your mapping table")
