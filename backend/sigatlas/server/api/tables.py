"""The choices that every request with a result table takes, and the reading that comes back."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any, get_args

from rest_framework import serializers

from sigatlas.core.io.tables import Table
from sigatlas.core.results import choices, table_reading
from sigatlas.core.results.table_reading import ColumnRole, ReadingQuestion

CELLS_SHOWN = 3
COLUMN_CHOICES = tuple(field.name for field in fields(choices.ColumnChoices))


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=500, help_text=help_text
    )


def _column(content: str) -> serializers.CharField:
    return _text(f"The column of {content}: a heading, a position as in `#3`, or `none`.")


class ColumnChoices(serializers.Serializer[Any]):
    id_column = _column("gene ids")
    value_column = _column("changes")
    p_column = _column("p-values")
    q_column = _column("adjusted p-values")
    direction_column = _column("words such as up, down and none")
    scale = serializers.ChoiceField(
        get_args(choices.Scale),
        required=False,
        allow_null=True,
        help_text="Of the changes. Half is 0.5 as a `ratio`, and -2 as a `signed_fold`.",
    )
    p_scale = serializers.ChoiceField(get_args(choices.PScale), required=False, allow_null=True)
    flip = serializers.BooleanField(required=False, help_text="Swap up and down.")
    comparison = _text("The name of one of several comparisons or worksheets.")


class ColumnReading(serializers.Serializer[Any]):
    position = serializers.IntegerField(help_text="From 0.")
    heading = serializers.CharField()
    role = serializers.ChoiceField(get_args(ColumnRole))
    cells = serializers.ListField(
        child=serializers.CharField(), help_text="The first few. Searches and runs keep none."
    )


class TableReading(serializers.Serializer[Any]):
    file = serializers.CharField()
    columns = ColumnReading(many=True)
    scale = serializers.ChoiceField(get_args(choices.Scale), allow_null=True)
    p_scale = serializers.ChoiceField(get_args(choices.PScale), allow_null=True)
    flip = serializers.BooleanField()
    comparisons = serializers.ListField(
        child=serializers.CharField(),
        help_text="All, if there are several. Searches and runs keep none.",
    )
    comparison = serializers.CharField()
    is_whole = serializers.BooleanField(help_text="Whether it has the unchanged genes too.")
    rows = serializers.IntegerField()
    up = serializers.IntegerField()
    down = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())
    sentence = serializers.CharField(help_text="Which column played which role, with the counts.")


class QuestionOption(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField()


class Question(serializers.Serializer[Any]):
    text = serializers.CharField()
    choice = serializers.CharField(help_text="The request's field that takes an option's value.")
    options = QuestionOption(many=True)
    level = serializers.CharField(help_text="In a multi-omics run, the level that it is about.")


def split_choices(request: Mapping[str, Any]) -> tuple[choices.ColumnChoices, dict[str, Any]]:
    """A request's column choices, and its other fields."""
    chosen = {name: request[name] for name in COLUMN_CHOICES if name in request}
    others = {name: value for name, value in request.items() if name not in chosen}
    return choices.ColumnChoices(**chosen), others


def asking(question: ReadingQuestion) -> dict[str, Any]:
    """The `question`, with the `reading` as far as it got."""
    return {
        "reading": question.reading.as_json(),
        "question": {
            "text": str(question),
            "choice": question.choice,
            "options": list(map(asdict, question.options)),
            "level": question.level,
        },
    }


def without_cells(reading: table_reading.TableReading | None) -> dict[str, Any] | None:
    """For work that may be shared, which must not show the parts of a table that it did not use."""
    if reading is None:
        return None
    columns = [replace(column, cells=[]) for column in reading.columns]
    return replace(reading, columns=columns, comparisons=[]).as_json()


def bare_reading(table: Table) -> table_reading.TableReading:
    """The columns of a table that could not be read, for the user to give them roles."""
    columns = [
        table_reading.ColumnReading(
            position,
            heading[:80],
            [cell[:40] for cell in table.first_cells(position)[:CELLS_SHOWN]],
            "ignored",
        )
        for position, heading in enumerate(table.header)
    ]
    return table_reading.TableReading(file=table.file, columns=columns, rows=len(table))
