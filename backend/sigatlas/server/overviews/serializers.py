from typing import Any, get_args

import pandas as pd
from rest_framework import serializers

from sigatlas.core.overview.findings import Findings
from sigatlas.core.overview.sentences import sentences
from sigatlas.core.search.specificity import Breadth
from sigatlas.server.analyses.gene_serializers import GeneResult
from sigatlas.server.analyses.results import AnalysisResult
from sigatlas.server.analyses.serializers import Gaps
from sigatlas.server.api.pagination import records
from sigatlas.server.catalog.rows import Row, SignatureRow
from sigatlas.server.jobs.serializers import JobSerializer
from sigatlas.server.overviews.parts import Parts
from sigatlas.server.searches.serializers import ConceptResult, Match


class ChangedSignature(SignatureRow):
    difference = serializers.FloatField()
    breadth = serializers.ChoiceField(get_args(Breadth))
    moved = serializers.IntegerField(help_text="The libraries' contrasts in which it moves.")
    contrasts = serializers.IntegerField()


class LookAlikes(Row):
    direction = serializers.ChoiceField(["similar", "opposite"])
    concepts = ConceptResult(many=True)
    matches = Match(many=True)


class LikelyProcess(Row):
    term = serializers.CharField()
    probability = serializers.FloatField(help_text="With those of its near-duplicates.")
    up = serializers.IntegerField(help_text="Its genes that doubled or more, at q <= 0.05.")
    down = serializers.IntegerField()


class TopGenes(Row):
    tested = serializers.IntegerField()
    up_count = serializers.IntegerField(help_text="With q <= 0.05.")
    down_count = serializers.IntegerField()
    up = GeneResult(many=True, help_text="The first few. Without p-values, the largest changes.")
    down = GeneResult(many=True)


class Overview(Row):
    sentences = serializers.ListField(child=serializers.CharField())
    genes = TopGenes()
    gaps = Gaps(help_text="The steps that did not run.")
    signatures = ChangedSignature(many=True, help_text="The short list.")
    search = JobSerializer(
        allow_null=True, help_text="Null if it cannot run. Once done, its id is that of a `search`."
    )
    look_alikes = LookAlikes(many=True, help_text="Empty until the search is done.")
    mona = JobSerializer(
        allow_null=True,
        help_text="Null if it cannot run. Once done, its id is that of a `mona` run.",
    )
    processes = LikelyProcess(many=True)

    @staticmethod
    def of(result: AnalysisResult, parts: Parts, findings: Findings) -> dict[str, Any]:
        short_list = findings.short_list.drop(columns="label").join(result.signature_rows)
        likely, top = findings.processes, findings.top_genes
        jobs = {part: JobSerializer(job).data for part, job in parts.items()}
        return {
            "sentences": sentences(findings),
            "genes": vars(top)
            | {
                side: records(result.genes().loc[getattr(top, side).index], GeneResult)
                for side in ("up", "down")
            },
            "gaps": Gaps().to_representation(findings.gaps),
            "signatures": records(short_list, ChangedSignature),
            "search": jobs.get("search"),
            "look_alikes": [
                {
                    "direction": direction,
                    "concepts": records(findings.leading(direction), ConceptResult),
                    "matches": records(findings.closest(direction), Match),
                }
                for direction in ("similar", "opposite")
                if isinstance(findings.matches, pd.DataFrame)
            ],
            "mona": jobs.get("processes"),
            "processes": [] if likely is None else records(likely.reset_index(), LikelyProcess),
        }
