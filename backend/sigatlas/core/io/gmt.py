"""GMT files: one gene set a line, as name, description and genes between tabs."""

from collections.abc import Iterable
from dataclasses import dataclass

from sigatlas.core.errors import InputError, require_unique
from sigatlas.core.io.export import spreadsheet_safe


@dataclass(frozen=True)
class NamedSet:
    name: str
    description: str
    genes: tuple[str, ...]


def parse_gmt(text: str) -> list[NamedSet]:
    sets = []
    for number, line in enumerate(text.splitlines(), start=1):
        cells = [cell.strip().strip('"') for cell in line.split("\t")]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if len(cells) < 3 or not cells[0]:
            raise InputError(
                f"Line {number} is not a gene set: it needs a name, a description and genes, "
                "separated by tabs."
            )
        sets.append(NamedSet(cells[0], cells[1], tuple(dict.fromkeys(filter(None, cells[2:])))))
    require_unique((found.name for found in sets), "gene set names")
    return sets


def format_gmt(sets: Iterable[NamedSet]) -> str:
    rows = ([found.name, found.description, *found.genes] for found in sets)
    # GMT has no quoting, so a tab or line break inside a cell has to become a space.
    return "".join(
        "\t".join(spreadsheet_safe(" ".join(cell.split())) for cell in row) + "\n" for row in rows
    )
