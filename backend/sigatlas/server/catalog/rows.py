"""Columns shared by the API's tables that are computed, not stored as rows."""

from typing import Any

from rest_framework import serializers

from sigatlas.server.api.fields import RowById
from sigatlas.server.catalog.models import MLModel


class Row(serializers.Serializer[Any]):
    pass


class ModelRequest(serializers.Serializer[Any]):
    mlmodel = RowById(MLModel.objects.all(), help_text="A model's id.")


class GeneRow(Row):
    gene = serializers.IntegerField()
    systematic_name = serializers.CharField()
    standard_name = serializers.CharField()
    description = serializers.CharField()
    operon = serializers.CharField()


class SignatureRow(Row):
    signature = serializers.IntegerField()
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    size = serializers.IntegerField()


class SampleRow(Row):
    sample = serializers.IntegerField()
    name = serializers.CharField()
    condition = serializers.CharField()
    summary = serializers.CharField()


class EnrichmentColumns(Row):
    shared = serializers.IntegerField(help_text="The number of genes in common.")
    genes = serializers.ListField(child=serializers.CharField(), help_text="Their names.")
    fold = serializers.FloatField(help_text="Genes in common over the number expected.")
    p = serializers.FloatField()
    q = serializers.FloatField(help_text="Benjamini-Hochberg, over every set tested.")


class SampleValueRow(SampleRow):
    value = serializers.FloatField()


class ExperimentRangeRow(Row):
    experiment = serializers.IntegerField()
    accession = serializers.CharField()
    name = serializers.CharField()
    range = serializers.FloatField(help_text="The highest value minus the lowest.")
    samples = SampleValueRow(many=True)
