from typing import Any, get_args

from rest_framework import serializers

from sigatlas.core.io import limits
from sigatlas.core.mona.responders import Change
from sigatlas.core.signatures.network import DEFAULT_CUTOFF, EdgeSign
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.api.fields import (
    MAX_SMALL_FILE_BYTES,
    RowById,
    RowByUuid,
    RowsByIds,
    SmallFile,
)
from sigatlas.server.api.tables import ColumnChoices, Question, TableReading
from sigatlas.server.catalog.models import Organism, Signature
from sigatlas.server.catalog.rows import EnrichmentColumns, GeneRow, ModelRequest, Row, SignatureRow
from sigatlas.server.library.serializers import ListChoices
from sigatlas.server.mona.serializers import MAX_FILE_BYTES
from sigatlas.server.network.preview import PURPOSES


class GeneList(ModelRequest):
    genes = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=1_000_000,
        help_text="Symbols, locus tags, Entrez ids or aliases, with any separator.",
    )


class GeneFile(ColumnChoices):
    file = SmallFile()
    organism = RowById(
        Organism.objects.all(), required=False, help_text="Its genes tell which column has the ids."
    )


class TablePreview(ListChoices):
    file = SmallFile(MAX_FILE_BYTES)
    purpose = serializers.ChoiceField(list(PURPOSES), default="search")
    adjusted = serializers.BooleanField(default=True, help_text="As a multi-omics level has it.")
    min_change = serializers.FloatField(default=0, help_text="Likewise.")
    direction = serializers.ChoiceField(get_args(Change), default="both", help_text="Likewise.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["purpose"] != "mona":
            file = attrs["file"]
            limits.require_at_most(len(file.content), MAX_SMALL_FILE_BYTES, "bytes", file.name)
        return attrs


class PreviewedTable(Row):
    reading = TableReading(allow_null=True, help_text="Null for GMT files and unreadable ones.")
    outcomes = serializers.ListField(
        child=serializers.CharField(),
        help_text="What would be used, in sentences.",
    )
    question = Question(allow_null=True)
    problem = serializers.CharField(help_text="Why the table cannot be used so, if it cannot.")


class GeneFileContents(Row):
    genes = serializers.ListField(child=serializers.CharField(), help_text="Up to 200.")
    note = serializers.CharField(help_text="How they were chosen.")
    reading = TableReading()


class NetworkQuery(GeneList):
    signatures = RowsByIds(
        Signature.objects.all(), required=False, help_text="Signatures whose genes join the list."
    )
    cutoff = serializers.FloatField(default=DEFAULT_CUTOFF)
    sign = serializers.ChoiceField(get_args(EdgeSign), default="both")
    neighbours = serializers.BooleanField(
        default=True, help_text="Add the genes linked to the list."
    )
    analysis = RowByUuid(Analysis.objects.all(), required=False, help_text="Adds its fold changes.")


class AmbiguousName(Row):
    name = serializers.CharField()
    candidates = serializers.ListField(child=serializers.CharField())


class NameReport(Row):
    used = serializers.IntegerField(help_text="The number of distinct genes in the list.")
    unknown = serializers.ListField(child=serializers.CharField())
    ambiguous = AmbiguousName(many=True)
    unmeasured = serializers.ListField(
        child=serializers.CharField(), help_text="Known genes that the model lacks."
    )


class NetworkGene(GeneRow):
    in_query = serializers.BooleanField()
    module = serializers.IntegerField(allow_null=True)
    signatures = serializers.ListField(child=serializers.IntegerField())
    difference = serializers.FloatField(allow_null=True, help_text="The log2 fold change.")
    q = serializers.FloatField(allow_null=True)


class NetworkEdge(Row):
    gene1 = serializers.IntegerField()
    gene2 = serializers.IntegerField()
    weight = serializers.FloatField()


class NetworkModule(Row):
    module = serializers.IntegerField()
    label = serializers.CharField(help_text="From its enrichment; may be empty.")  # type: ignore[assignment]


class Network(Row):
    names = NameReport()
    genes = NetworkGene(many=True)
    edges = NetworkEdge(many=True)
    modules = NetworkModule(many=True)
    signatures = SignatureRow(many=True, help_text="Those that hold any of the genes.")
    omitted_neighbours = serializers.IntegerField()
    omitted_edges = serializers.IntegerField()


class EnrichedSignature(SignatureRow, EnrichmentColumns):
    pass


class ListEnrichment(Row):
    names = NameReport()
    signatures = EnrichedSignature(many=True)
