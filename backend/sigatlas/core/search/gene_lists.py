"""Gene lists as people paste them and as other tools write them, before their ids are known."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from sigatlas.core.errors import InputError, listing
from sigatlas.core.expression.reading.result_columns import result_columns
from sigatlas.core.genes.names import split_names
from sigatlas.core.io import limits
from sigatlas.core.io.export import as_typed
from sigatlas.core.io.files import InputFile, unpack_one
from sigatlas.core.io.gmt import parse_gmt
from sigatlas.core.io.headings import squeezed
from sigatlas.core.io.tables import Table, read_main_table
from sigatlas.core.results.from_table import p_or_q, read_gene_table
from sigatlas.core.search.contrast import LARGEST_P, LEAST_FOLD_CHANGE, Contrast

MAX_LISTS = 20_000

_DIRECTION = (
    r"(?P<up>up|induced|increased?|higher|\+)|(?P<down>down|dn|repressed|decreased?|lower|[-−])"
)
_WORD = re.compile(rf"(?:{_DIRECTION})(?:[ _-]?regulated)?(?:[ _-]genes)?\.?", re.IGNORECASE)
_ENDING = re.compile(r"(?:^|[ _.:-]+)(up|down|dn)$", re.IGNORECASE)
_WEIGHT = re.compile(r",[-\d.e]+$")


@dataclass(frozen=True)
class GeneList:
    values: pd.Series
    """Signed, by name. A name may repeat."""
    is_directed: bool = True
    measured: pd.Index | None = None
    """All the names in a whole result table."""
    is_filtered: bool = False
    """Whether `values` has just the genes that passed a test."""
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of_sides(cls, up: list[str], down: list[str], *, is_ranked: bool = False) -> "GeneList":
        """If it is ranked, each side starts with its strongest gene."""
        sizes = [1 / np.arange(1, len(side) + 1) ** int(is_ranked) for side in (up, down)]
        return cls(pd.Series(np.append(sizes[0], -sizes[1]), pd.Index([*up, *down], dtype=str)))


@dataclass(frozen=True)
class ListOptions:
    is_ranked: bool = False
    """Whether the order of a list without values means something."""
    value_column: str = ""
    p_column: str = ""


def typed_list(genes: str, up: str, down: str, options: ListOptions) -> GeneList:
    """`genes` may also be a pasted table."""
    if genes.strip() and (up.strip() or down.strip()):
        raise InputError("Give one list of genes, or lists of up and down genes, but not both.")
    if genes.strip():
        return read_list(InputFile("the pasted text", genes.encode(errors="replace")), options)
    return GeneList.of_sides(split_names(up), split_names(down), is_ranked=options.is_ranked)


def read_list(file: InputFile, options: ListOptions) -> GeneList:
    lists = read_lists([unpack_one(file)], options)
    if len(lists) != 1:
        raise InputError(f"{file.name} has {len(lists)} lists ({listing(lists)}), and not one.")
    return next(iter(lists.values()))


def read_lists(files: list[InputFile], options: ListOptions) -> dict[str, GeneList]:
    """By name: one for each table, and for each set or up and down pair of sets in GMT files.

    A set's direction is at the end of its name, or else of its file's.
    """
    lists: list[tuple[str, GeneList]] = []
    sides: dict[str, dict[str, list[str]]] = {}
    for file in files:
        stem = PurePosixPath(file.name).stem
        if not _is_gmt(file):
            table = None if file.is_one_line else read_main_table(file)
            lists += _from_long_table(table) or [(stem, _single(file, table, options))]
            continue
        limits.require_at_most(file.content.count(b"\n"), 2 * MAX_LISTS, "lines", file.name)
        for found in parse_gmt(file.text()):
            ending = _ENDING.search(found.name) or _ENDING.search(stem)
            side = "" if not ending else "up" if ending[1].lower() == "up" else "down"
            own = sides.setdefault(as_typed(_ENDING.sub("", found.name)) or stem, {})
            if side in own or (own and "" in {side, *own}):
                raise InputError(f"The set {found.name} appears more than once.")
            own[side] = [_WEIGHT.sub("", gene) for gene in found.genes]
    for name, own in sides.items():
        up, down = own.get("up", own.get("", [])), own.get("down", [])
        values = GeneList.of_sides(up, down, is_ranked=options.is_ranked).values
        lists.append((name, GeneList(values, is_directed="" not in own)))
    limits.require_at_most(len(lists), MAX_LISTS, "lists", "The upload")
    if len(repeated := (names := pd.Index([name for name, _ in lists]))[names.duplicated()]):
        raise InputError(f"Several lists are named {listing(repeated.unique())}.")
    return dict(lists)


def _is_gmt(file: InputFile) -> bool:
    # Enrichr names its GMT files .txt, and leaves their descriptions blank.
    is_like_enrichr = re.match(rb"[^\t\n]+\t\t([A-Za-z][^\t\n ]*\t){5}", file.content)
    return file.name.lower().endswith(".gmt") or bool(is_like_enrichr)


def _from_long_table(table: Table | None) -> list[tuple[str, GeneList]]:
    """A long table has the columns contrast, gene and value. Any other gives no lists."""
    if not table:
        return []
    headings = [squeezed(heading) for heading in table.header]
    if not {"contrast", "gene", "value"} <= set(headings):
        return []
    names, genes = (table.text(headings.index(key)).map(as_typed) for key in ("contrast", "gene"))
    values = pd.Series(table.numbers([headings.index("value")], genes.tolist())[:, 0], genes)
    return [(str(name), GeneList(own)) for name, own in values.groupby(names.array, sort=False)]


def _single(file: InputFile, table: Table | None, options: ListOptions) -> GeneList:
    if table and (sides := _sides_in_words(table)):
        return GeneList.of_sides(*sides, is_ranked=options.is_ranked)
    tests = read_gene_table(file, value_column=options.value_column, p_column=options.p_column)
    p = p_or_q(tests)
    has_p, has_values = p.notna().any(), tests["difference"].notna().any()
    if not (has_p or has_values):
        plain = GeneList.of_sides(tests.index.tolist(), [], is_ranked=options.is_ranked)
        return GeneList(plain.values, is_directed=False)
    if not has_p:
        return GeneList(tests["difference"].dropna())
    if not has_values:
        tests = tests.assign(difference=1 + tests["score"])
    by_row = tests.assign(p=p).reset_index()
    kept = Contrast.from_tests(by_row).values
    rule = f"p ≤ {LARGEST_P}" + (f" and a {LEAST_FOLD_CHANGE}-fold change" if has_values else "")
    if kept.empty:
        raise InputError(f"No gene in {file.name} has {rule}.")
    # A table of little but significant genes was filtered, and does not show what was measured.
    is_whole = (by_row["p"] <= LARGEST_P).mean() < 0.9
    return GeneList(
        kept.set_axis(tests.index[kept.index]),
        bool(has_values),
        tests.index if is_whole else None,
        is_filtered=True,
        notes=[f"{len(kept):,} of the table's {len(tests):,} rows have {rule}."],
    )


def _sides_in_words(table: Table) -> tuple[list[str], list[str]] | None:
    """From columns headed up and down or, failing numbers, one that says which each gene is."""
    if table.width < 2 or table.numeric - {0} or result_columns(table):
        return None
    rows = pd.DataFrame([table.header, *table.text_frame().to_numpy()])
    sides = rows.map(lambda cell: (found := _WORD.fullmatch(cell)) and found.lastgroup)
    if table.width == 2 and {*sides.iloc[0]} == {"up", "down"}:
        up, down = (rows.iloc[1:, [*sides.iloc[0]].index(side)] for side in ("up", "down"))
    elif worded := [column for column in sides if sides[column][1:].notna().mean() > 0.5]:
        column = worded[0]
        words, found, genes = rows[column], sides[column], rows[int(column == 0)]
        if len(odd := words[1:][found[1:].isna() & (words[1:] != "")]):
            raise InputError(f"In {table.name}, “{odd.iloc[0][:40]}” is neither up nor down.")
        up, down = (genes[found == side] for side in ("up", "down"))
    else:
        return None
    return [*filter(None, up)], [*filter(None, down)]
