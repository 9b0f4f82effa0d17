"""Pages of rows, from the database or from a table in memory."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer


class Pagination(LimitOffsetPagination):
    default_limit = 25
    max_limit = 10_000


def records(table: pd.DataFrame, row: type[Serializer[Any]]) -> list[dict[Hashable, Any]]:
    """The serializer's columns as JSON-ready rows; far quicker than serializing cell by cell."""
    columns = table[list(row().fields)].astype(object)
    return columns.where(columns.notna(), None).to_dict("records")


def table_page(request: Request, table: pd.DataFrame, row: type[Serializer[Any]]) -> Response:
    pagination = Pagination()
    positions = pagination.paginate_queryset(_Positions(len(table)), request)  # type: ignore[arg-type,var-annotated]
    return pagination.get_paginated_response(records(table.iloc[np.array(positions, int)], row))


class _Positions:
    """Stands in for a queryset. A `range` will not do, as its `count` means something else."""

    def __init__(self, length: int) -> None:
        self._positions = range(length)

    def count(self) -> int:
        return len(self._positions)

    def __getitem__(self, part: slice) -> range:
        return self._positions[part]
