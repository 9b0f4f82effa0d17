"""Every refusal has a `detail` sentence that a page can show as it is."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from sigatlas.core.errors import InputError


class ErrorSerializer(serializers.Serializer[None]):
    detail = serializers.CharField(help_text="The cause, in a sentence.")


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, ValidationError):
        return Response({"detail": " ".join(dict.fromkeys(_sentences(error.detail)))}, status=400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is too large."}, status=413)
    return exception_handler(error, context)


def no_such_resource(request: HttpRequest, _: str = "") -> JsonResponse:
    return JsonResponse({"detail": "There is no such resource. See /api/docs/."}, status=404)


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            is_named = isinstance(key, str) and key != "non_field_errors"
            yield from _sentences(inner, key if is_named else field)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
