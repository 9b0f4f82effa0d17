"""Reaching the server's data from a command. Django is loaded only by those that need it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sigatlas.core.errors import InputError, listing
from sigatlas.core.paths import DATABASE_FILE, data_folder

if TYPE_CHECKING:
    from sigatlas.server.catalog.models import MLModel


def has_database() -> bool:
    is_set = bool(os.environ.get("SIGATLAS_DATABASE_URL"))
    return is_set or (data_folder() / DATABASE_FILE).is_file()


def open_database() -> None:
    from django.core.management import call_command
    from django.db import OperationalError

    from sigatlas.server.startup import set_up_django

    set_up_django()
    try:
        call_command("migrate", verbosity=0, skip_checks=False)
    except OperationalError as error:
        raise InputError(f"Cannot open the database: {str(error).splitlines()[0]}") from error


def installed_model(slug: str) -> "MLModel":
    from sigatlas.server.catalog.models import MLModel

    installed = MLModel.objects.in_bulk(field_name="slug")
    if slug not in installed:
        raise InputError(f"There is no model named {slug}: try {listing(installed, most=20)}.")
    return installed[slug]


@contextmanager
def refusing_loss() -> Iterator[None]:
    from sigatlas.server.analyses.dependents import InUseError

    try:
        yield
    except InUseError as error:
        raise InputError(f"{error} Add --force if you want that.") from error
