from collections import defaultdict
from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from sigatlas.core.search.specificity import Breadth
from sigatlas.server.api.fields import CommaSeparatedIds, validated
from sigatlas.server.api.pagination import records, table_page
from sigatlas.server.catalog.loading import load
from sigatlas.server.catalog.rows import ModelRequest, Row, SignatureRow
from sigatlas.server.library.loading import load_libraries
from sigatlas.server.library.tables import specificity_of


class SpecificityQuery(ModelRequest):
    signatures = CommaSeparatedIds(required=False, help_text="Ids separated by commas.")


class Movement(Row):
    contrasts = serializers.IntegerField(help_text="Those that measure half of its genes.")
    moved = serializers.IntegerField(help_text="Those in which it moves.")


class MovementUnderAConcept(Movement):
    concept = serializers.IntegerField()
    name = serializers.CharField()


class SpecificityRow(SignatureRow, Movement):
    share = serializers.FloatField(help_text="Of the contrasts.")
    breadth = serializers.ChoiceField(get_args(Breadth))
    concepts = MovementUnderAConcept(many=True, help_text="The most telling first.")


class SpecificityViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = SpecificityRow
    filter_backends = ()

    @extend_schema(parameters=[SpecificityQuery])
    def list(self, request: Request) -> Response:
        """How often each signature moves across the libraries, and under which concepts."""
        query = validated(SpecificityQuery, request.query_params)
        found, ids = specificity_of(query["mlmodel"]), load_libraries().concept_ids
        table = load(query["mlmodel"]).signatures.join(found.table)
        if "signatures" in query:
            table = table[table["signature"].isin(query["signatures"])]
        under = found.concepts.assign(concept=found.concepts["concept"].map(ids))
        concepts = defaultdict(list)
        for name, row in zip(
            under["signature"], records(under, MovementUnderAConcept), strict=True
        ):
            concepts[name].append(row)
        table["concepts"] = table["name"].astype(object).map(concepts)
        return table_page(request, table, SpecificityRow)
