"""How a request would read a table, without making that request."""

import re
from contextlib import suppress
from typing import Any

from sigatlas.core.errors import InputError
from sigatlas.core.io.files import InputFile, unpack, unpack_one
from sigatlas.core.io.tables import read_main_table
from sigatlas.core.mona.responders import Thresholds, read_responders
from sigatlas.core.results.from_table import read_result_table
from sigatlas.core.results.table_reading import ReadingQuestion, TableReading
from sigatlas.core.search.gene_lists import read_list, read_lists
from sigatlas.server.api.tables import asking, bare_reading, split_choices
from sigatlas.server.catalog.models import Organism
from sigatlas.server.library.sources import indexes_of, list_options, of_list
from sigatlas.server.network.gene_list import strongest_genes

Outcome = tuple[TableReading | None, list[str]]


def preview(
    file: InputFile, purpose: str, organism: Organism | None = None, **asked: Any
) -> dict[str, Any]:
    """What would stop the request is part of the answer, as the user may mend it by a choice."""
    reply: dict[str, Any] = {"reading": None, "question": None, "outcomes": [], "problem": ""}
    try:
        reading, reply["outcomes"] = PURPOSES[purpose](file, organism, asked)
    except ReadingQuestion as question:
        return reply | asking(question)
    except InputError as error:
        reading, reply["problem"] = _as_far_as_it_goes(file, organism, asked), _sentence(error)
    return reply | {"reading": reading and reading.as_json()}


def _of_search(file: InputFile, organism: Organism | None, asked: dict[str, Any]) -> Outcome:
    names = read_list(file, list_options(asked), indexes_of(organism))
    notes = names.notes
    # A list that is still being typed has too few genes, which the search itself will say.
    with suppress(InputError):
        notes = of_list(names, organism).notes
    return names.reading, [names.reading.sentence, *notes] if names.reading else notes


def _of_import(file: InputFile, organism: Organism | None, asked: dict[str, Any]) -> Outcome:
    lists = read_lists(unpack([file]), list_options(asked), indexes_of(organism))
    readings = {name: genes.reading for name, genes in lists.items() if genes.reading}
    sentences = [f"{name}: {reading.sentence}" for name, reading in readings.items()]
    return next(iter(readings.values()), None), sentences


def _of_level(file: InputFile, organism: Organism | None, asked: dict[str, Any]) -> Outcome:
    columns, others = split_choices(asked)
    thresholds = Thresholds(**{k: v for k, v in others.items() if k in Thresholds.__annotations__})
    indexes = indexes_of(organism) if organism else []
    reading = read_responders(file, thresholds, columns, indexes).reading
    return reading, [reading.sentence] if reading else []


def _of_network(file: InputFile, organism: Organism | None, asked: dict[str, Any]) -> Outcome:
    found = strongest_genes(file, split_choices(asked)[0], indexes_of(organism))
    return found.reading, [found.note]


PURPOSES = {"search": _of_search, "import": _of_import, "mona": _of_level, "network": _of_network}


def _as_far_as_it_goes(
    file: InputFile, organism: Organism | None, asked: dict[str, Any]
) -> TableReading | None:
    """The roles, if only the thresholds failed, or else the bare columns to choose from."""
    try:
        return read_result_table(file, split_choices(asked)[0], indexes_of(organism)).reading
    except ReadingQuestion as question:
        return question.reading
    except InputError:
        with suppress(InputError):
            return bare_reading(read_main_table(unpack_one(file)))
    return None


def _sentence(error: InputError) -> str:
    """A level's errors are worded to follow its name."""
    return re.sub(r"^it(?=s? )", "It", str(error))
