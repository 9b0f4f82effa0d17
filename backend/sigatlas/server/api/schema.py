"""Our additions to the generated OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

from sigatlas.server.api.errors import ErrorSerializer


class Schema(AutoSchema):
    def map_parsers(self) -> list[Any]:
        return [kind.replace("*/*", "application/json") for kind in super().map_parsers()]

    def get_filter_backends(self) -> list[Any]:
        """A resource's filters apply to its own list, not to the lists under its items."""
        return super().get_filter_backends() if getattr(self.view, "action", "") == "list" else []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            operation["responses"]["4XX"] = {
                "description": "The request was refused.",
                "content": {"application/json": {"schema": error}},
            }
        return operation
