from django.db.models import Count
from rest_framework import viewsets

from sigatlas.server.catalog import filters
from sigatlas.server.catalog.models import MLModel
from sigatlas.server.catalog.serializers import MLModelSerializer


class MLModelViewSet(viewsets.ReadOnlyModelViewSet[MLModel]):
    """Models: gene-by-node weights learned from a compendium."""

    queryset = (
        MLModel.objects.select_related("compendium")
        .annotate(signature_count=Count("signatures"))
        .order_by("id")
    )
    serializer_class = MLModelSerializer
    filterset_class = filters.InCompendiumFilter
