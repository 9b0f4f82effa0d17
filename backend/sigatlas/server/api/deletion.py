"""Saying what a deletion would take, before it is done."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response


@dataclass(frozen=True)
class Deletion:
    deleted: list[str]
    kept: list[str] = field(default_factory=list)


class DeletionSerializer(serializers.Serializer[Deletion]):
    deleted = serializers.ListField(child=serializers.CharField(), help_text="What would go.")
    kept = serializers.ListField(child=serializers.CharField(), help_text="What would stay.")


class Deletable(mixins.DestroyModelMixin):
    """Gives a view set `DELETE <id>/` and `GET <id>/deletion/`."""

    def deletion_of(self, item: Any) -> Deletion:
        """It must not tell of work that the viewer cannot see."""
        raise NotImplementedError

    @extend_schema(responses=DeletionSerializer)
    @action(detail=True)
    def deletion(self, request: Request, **_: str) -> Response:
        """What deleting it would take, and what would be kept."""
        item = self.get_object()  # type: ignore[attr-defined]
        return Response(DeletionSerializer(self.deletion_of(item)).data)


class InUseError(APIException):
    status_code = 409


def require_unused(name: str, counts: dict[tuple[str, str], int]) -> None:
    if used := counted(counts):
        raise InUseError(f"Removing {name} would also delete {', '.join(used)}.")


def counted(counts: Mapping[tuple[str, str], int]) -> list[str]:
    """Such as "2 analyses", from counts by singular and plural. Zeros are left out."""
    return [f"{count:,} {nouns[count > 1]}" for nouns, count in counts.items() if count]
