from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from sigatlas.core.signatures.selection import Selection, SelectionRule
from sigatlas.core.stats.adjustment import Adjustment
from sigatlas.core.stats.differential import TestName
from sigatlas.server.analyses.models import Analysis, Heatmap
from sigatlas.server.api.fields import RowsByIds
from sigatlas.server.catalog.loading import load
from sigatlas.server.catalog.models import MLModel, Sample
from sigatlas.server.catalog.rows import GeneRow, ModelRequest, Row, SampleRow, SignatureRow
from sigatlas.server.jobs.serializers import JobRequestSerializer


def _grid(cell: serializers.Field, help_text: str) -> serializers.ListField:  # type: ignore[type-arg]
    return serializers.ListField(child=serializers.ListField(child=cell), help_text=help_text)


class AnalysisOptions(Row):
    test = serializers.ChoiceField(get_args(TestName), default="moderated")
    adjustment = serializers.ChoiceField(get_args(Adjustment), default="bh")
    selection = serializers.ChoiceField(get_args(SelectionRule), default=Selection.rule)
    fronts = serializers.IntegerField(default=Selection.fronts, help_text="For `pareto`.")
    top = serializers.IntegerField(default=Selection.top, help_text="For `top`.")
    q_cutoff = serializers.FloatField(default=Selection.q_cutoff, help_text="At most 0.05.")


class NewAnalysis(ModelRequest, AnalysisOptions):
    control = RowsByIds(Sample.objects.all(), help_text="Sample ids.")
    treatment = RowsByIds(Sample.objects.all(), help_text="Sample ids.")
    control_label = serializers.CharField(required=False, allow_blank=True, max_length=100)
    treatment_label = serializers.CharField(required=False, allow_blank=True, max_length=100)


class NewHeatmap(ModelRequest):
    samples = RowsByIds(Sample.objects.all(), help_text="Sample ids.")


@extend_schema_field({"type": "array", "items": {"type": "integer"}})
class SampleIds(serializers.ReadOnlyField):
    """Shows stored sample names as the ids that the request used."""

    def get_attribute(self, instance: Analysis | Heatmap) -> tuple[MLModel, Any]:
        return instance.mlmodel, super().get_attribute(instance)

    def to_representation(self, value: tuple[MLModel, list[str]]) -> list[int]:
        mlmodel, names = value
        return load(mlmodel).samples["sample"][names].tolist()


class AnalysisSerializer(JobRequestSerializer):
    control = SampleIds()
    treatment = SampleIds()
    options = AnalysisOptions()
    checksums = serializers.DictField(child=serializers.CharField())

    class Meta:
        model = Analysis
        exclude = ("job",)


class HeatmapSerializer(JobRequestSerializer):
    samples = SampleIds()

    class Meta:
        model = Heatmap
        exclude = ("job",)


class TestColumns(Row):
    difference = serializers.FloatField(help_text="Treatment minus control.")
    t = serializers.FloatField(allow_null=True)
    p = serializers.FloatField(allow_null=True, help_text="Null where no test is possible.")
    q = serializers.FloatField(allow_null=True, help_text="Adjusted for multiple testing.")


class SignatureResult(SignatureRow, TestColumns):
    drivers = serializers.ListField(
        child=serializers.CharField(), help_text="The genes that add most to its change."
    )
    pareto_front = serializers.IntegerField(allow_null=True)
    selected = serializers.BooleanField()
    non_redundant = serializers.BooleanField()
    redundant_with = serializers.IntegerField(
        allow_null=True, help_text="The signature whose genes account for this one's change."
    )


class GeneResult(GeneRow, TestColumns):
    signatures = serializers.ListField(
        child=serializers.IntegerField(), help_text="The signatures that hold it."
    )


class PathwayResult(TestColumns):
    signature = serializers.IntegerField()
    name = serializers.CharField()
    collection = serializers.CharField()
    shared = serializers.IntegerField()
    set_size = serializers.IntegerField()
    enrichment_q = serializers.FloatField()


class Overlap(Row):
    signatures = SignatureRow(many=True)
    shared = _grid(serializers.IntegerField(), "Genes in common; sizes on the diagonal.")
    marginal_q = _grid(
        serializers.FloatField(allow_null=True),
        "The row's signature tested without the column's genes; whole on the diagonal.",
    )


class ActivityMatrix(Row):
    signatures = SignatureRow(many=True)
    samples = SampleRow(many=True)
    activity = _grid(serializers.FloatField(), "Signature by sample.")
    means = serializers.ListField(child=serializers.FloatField(), help_text="Of each signature.")
    signature_order = serializers.ListField(
        child=serializers.IntegerField(), help_text="Positions in `signatures`, clustered."
    )
    sample_order = serializers.ListField(
        child=serializers.IntegerField(), help_text="Positions in `samples`, clustered."
    )
