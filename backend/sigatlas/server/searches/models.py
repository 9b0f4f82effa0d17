from django.db import models

from sigatlas.server.access.viewer import viewer
from sigatlas.server.analyses.models import Analysis
from sigatlas.server.catalog.models import Organism
from sigatlas.server.jobs.models import JobRequest


class Search(JobRequest):
    """A query and where to look for it. It keeps its own copy of the genes."""

    name = models.TextField()
    organism = models.ForeignKey(Organism, models.PROTECT, related_name="searches")
    analysis = models.ForeignKey(Analysis, models.SET_NULL, null=True, related_name="searches")
    values = models.JSONField(help_text="Pairs of a gene and its signed value.")
    platform = models.JSONField(null=True, help_text="Null if it has all the organism's genes.")
    is_directed = models.BooleanField()
    is_ranked = models.BooleanField()
    up = models.PositiveIntegerField(help_text="Genes; all of them if it has no direction.")
    down = models.PositiveIntegerField()
    study = models.TextField(help_text="The query's own, if it is known.")
    dataset_name = models.TextField(default="", help_text="Its owner sees this as the study.")
    identity = models.TextField(help_text="The contrast that it is, or a checksum of its samples.")
    libraries = models.JSONField(default=list)
    leave_out = models.JSONField(default=list)
    notes = models.JSONField(default=list)
    reading = models.JSONField(null=True, help_text="How its table or list was read.")

    class Meta(JobRequest.Meta):
        verbose_name_plural = "searches"

    @property
    def is_viewers(self) -> bool:
        sharing = self.job.sharing
        return viewer().is_operator or bool(sharing and viewer().owns(sharing))
