"""Progress bars and tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bar
from rich.table import Column, Table
from rich.text import Text

from sigatlas.core.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda share, stage: bar.update(task, completed=share, description=stage)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    # In a pipe, a row stays on one line.
    Console(width=None if Console().is_terminal else 1000).print(table)
