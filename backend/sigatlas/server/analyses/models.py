from django.db import models

from sigatlas.server.catalog.models import MLModel
from sigatlas.server.jobs.models import JobRequest


class Analysis(JobRequest):
    """A treatment against its control. The job's result holds the tables."""

    mlmodel = models.ForeignKey(MLModel, models.PROTECT, related_name="analyses")
    control = models.JSONField(help_text="Sample names.")
    treatment = models.JSONField(help_text="Sample names.")
    control_label = models.TextField()
    treatment_label = models.TextField()
    options = models.JSONField()
    checksums = models.JSONField(help_text="SHA-256 of each input file.")

    class Meta(JobRequest.Meta):
        verbose_name_plural = "analyses"


class Heatmap(JobRequest):
    """The activity of every signature in some samples, clustered both ways."""

    mlmodel = models.ForeignKey(MLModel, models.CASCADE, related_name="heatmaps")
    samples = models.JSONField(help_text="Sample names.")
