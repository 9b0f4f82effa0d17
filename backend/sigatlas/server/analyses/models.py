import pandas as pd
from django.db import models

from sigatlas.core.overview.directions import Directions
from sigatlas.core.stats.design import Design
from sigatlas.server.catalog.models import MLModel
from sigatlas.server.columns import OrderedJSON
from sigatlas.server.datasets.models import GeneSetFile, Reading
from sigatlas.server.jobs.models import JobRequest

DESIGN_TERMS = ("blocks", "covariates", "interaction", "baseline", "time")


class Analysis(JobRequest):
    """A treatment against its control. The job's result holds the tables."""

    mlmodel = models.ForeignKey(MLModel, models.PROTECT, related_name="analyses")
    name = models.TextField()
    reading = models.ForeignKey(Reading, models.CASCADE, null=True, related_name="analyses")
    gene_sets = models.ForeignKey(GeneSetFile, models.SET_NULL, null=True, related_name="analyses")
    design = models.JSONField(null=True, help_text="As it was asked for, if samples were uploaded.")
    sheet = OrderedJSON(default=dict, help_text="The samples' annotations, by column.")
    control = models.JSONField(help_text="Sample names.")
    treatment = models.JSONField(help_text="Sample names.")
    control_label = models.TextField()
    treatment_label = models.TextField()
    options = models.JSONField()
    checksums = OrderedJSON(help_text="SHA-256 of each input file.")

    class Meta(JobRequest.Meta):
        verbose_name_plural = "analyses"

    @property
    def core_design(self) -> Design:
        names = DESIGN_TERMS if self.design else ()
        terms = {name: self.design[name] for name in names}  # type: ignore[index]
        return Design(self.control, self.treatment, pd.DataFrame(self.sheet), **terms)

    @property
    def directions(self) -> Directions:
        return Directions.of(self.core_design, self.control_label, self.treatment_label)


class Heatmap(JobRequest):
    """The activity of every signature in some samples, clustered both ways."""

    named_by = None

    mlmodel = models.ForeignKey(MLModel, models.CASCADE, related_name="heatmaps")
    samples = models.JSONField(help_text="Sample names.")
