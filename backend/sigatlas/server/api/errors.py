"""Every refusal has a `detail` sentence that a page can show as it is."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, JsonResponse
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from sigatlas.core.errors import InputError
from sigatlas.core.io.limits import MAX_FILES_IN_A_REQUEST


class ErrorSerializer(serializers.Serializer[None]):
    detail = serializers.CharField(help_text="The cause, in a sentence.")


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, ValidationError):
        return Response({"detail": " ".join(dict.fromkeys(_sentences(error.detail)))}, status=400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is too large."}, status=413)
    if isinstance(error, TooManyFilesSent | TooManyFieldsSent):
        detail = f"Send up to {MAX_FILES_IN_A_REQUEST} files at once, or put them in a zip file."
        return Response({"detail": detail}, status=413)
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
