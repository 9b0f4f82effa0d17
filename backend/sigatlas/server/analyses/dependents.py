"""Refusing a removal that would take the user's work with it."""

from rest_framework.exceptions import APIException

from sigatlas.server.api.deletion import counted


class InUseError(APIException):
    status_code = 409


def require_unused(name: str, counts: dict[tuple[str, str], int]) -> None:
    if used := counted(counts):
        raise InUseError(f"Removing {name} would also delete {', '.join(used)}.")
