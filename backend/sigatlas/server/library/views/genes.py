from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from sigatlas.server.api.fields import validated
from sigatlas.server.api.pagination import table_page
from sigatlas.server.library import meta_analysis, serializers, tables


class GeneChangeViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = serializers.GeneChange
    filter_backends = ()

    @extend_schema(parameters=[serializers.GeneRequest])
    def list(self, request: Request) -> Response:
        """The contrasts in which a gene or its ortholog changes, highest rank first."""
        table = tables.gene_changes(**validated(serializers.GeneRequest, request.query_params))
        return table_page(request, table, serializers.GeneChange)


class ConsistentGeneViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = serializers.ConsistentGene
    filter_backends = ()

    @extend_schema(parameters=[serializers.MetaAnalysisRequest])
    def list(self, request: Request) -> Response:
        """The genes that move one way in at least two of some contrasts, most consistent first."""
        asked = validated(serializers.MetaAnalysisRequest, request.query_params)
        return table_page(request, meta_analysis.genes(**asked), serializers.ConsistentGene)

    @extend_schema(
        parameters=[serializers.MetaAnalysisRequest], responses=serializers.MetaAnalysisScope
    )
    @action(detail=False)
    def scope(self, request: Request) -> Response:
        """How many of the contrasts count, and why each of the others does not."""
        asked = validated(serializers.MetaAnalysisRequest, request.query_params)
        return Response(meta_analysis.scope(**asked))
