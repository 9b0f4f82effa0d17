"""The options by which every command takes the columns of a result table, and what it prints."""

import shlex
from dataclasses import fields
from typing import Annotated, Any

import typer

from sigatlas.core.errors import listing
from sigatlas.core.results import choices
from sigatlas.core.results.choices import ColumnChoices
from sigatlas.core.results.table_reading import ReadingQuestion, TableReading

PANEL = "Reading a result table"


def _option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=PANEL, show_default=False)


IdColumn = Annotated[str, _option("The gene ids: a heading, or #2 for column 2.")]
ValueColumn = Annotated[str, _option("The changes: a heading, #2 or none.")]
PColumn = Annotated[str, _option("The p-values.")]
QColumn = Annotated[str, _option("The adjusted p-values.")]
DirectionColumn = Annotated[str, _option("The words up and down, or yes and no.")]
Scale = Annotated[choices.Scale | None, _option("Of the changes.")]
PScale = Annotated[choices.PScale | None, _option("Of the p-values.")]
Flip = Annotated[bool, _option("Swap up and down.", "--flip")]
Comparison = Annotated[str, _option("One of several comparisons or worksheets.")]
MaxP = Annotated[float, _option("The largest p of a gene that is used. Default: 0.05.")]
MinFold = Annotated[float, _option("Its least fold change, with 1 for any. Default: 1.2.")]


def chosen_in(context: typer.Context) -> dict[str, Any]:
    """The command's options that are fields of `ColumnChoices`."""
    return {field.name: context.params[field.name] for field in fields(ColumnChoices)}


def show_reading(reading: TableReading, name: str) -> None:
    typer.echo(f"{name}: {reading.sentence}")
    for note in reading.notes:
        typer.echo(f"Note: {name}: {note}", err=True)


def how_to_answer(question: ReadingQuestion) -> str:
    option, level = question.choice.replace("_", "-"), f"{question.level}=" * bool(question.level)
    answers = (
        f"--{option} {shlex.quote(level + answer.value)}"
        + (f" ({answer.label})" if answer.value.startswith("#") else "")
        for answer in question.options
    )
    return f"Run it again with one of these: {listing(answers, most=8)}"
