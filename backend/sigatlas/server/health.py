"""Whether the server can answer."""

from django.db import DatabaseError, connection
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from sigatlas.version import __version__


class HealthSerializer(serializers.Serializer[None]):
    status = serializers.CharField()
    version = serializers.CharField()


@extend_schema(responses={200: HealthSerializer, 503: HealthSerializer})
@api_view()
def health(request: Request) -> Response:
    """`status` is `ok`, or names the part that is failing."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return Response({"status": "database unreachable", "version": __version__}, status=503)
    return Response({"status": "ok", "version": __version__})
