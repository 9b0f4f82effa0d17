"""The work that would be lost with a pack's models and organisms."""

from dataclasses import dataclass

from django.db.models import QuerySet
from rest_framework.exceptions import APIException

from sigatlas.server.analyses.models import Analysis
from sigatlas.server.api.deletion import counted
from sigatlas.server.catalog.models import MLModel, Organism, Signature
from sigatlas.server.datasets import gene_sets, services
from sigatlas.server.datasets.models import Dataset, GeneSetFile
from sigatlas.server.jobs import lifecycle
from sigatlas.server.jobs.models import Job


class InUseError(APIException):
    status_code = 409


@dataclass(frozen=True)
class Dependents:
    mlmodels: QuerySet[MLModel]
    """All of a pack's."""

    def counts(self) -> dict[tuple[str, str], int]:
        """By what they are, in the singular and the plural."""
        edited = Signature.edited().filter(mlmodel__in=self.mlmodels)
        return {
            ("analysis", "analyses"): self._analyses.count(),
            ("dataset", "datasets"): self._datasets.count(),
            ("gene set file", "gene set files"): self._gene_set_files.count(),
            ("edited signature", "edited signatures"): edited.count(),
        }

    def delete(self) -> None:
        lifecycle.delete(Job.objects.filter(analysis__in=self._analyses))
        lifecycle.delete(Job.objects.filter(heatmap__mlmodel__in=self.mlmodels))
        for dataset in self._datasets:
            services.delete(dataset)
        lifecycle.delete(Job.objects.filter(reading__mlmodel__in=self.mlmodels))
        for file in self._gene_set_files:
            gene_sets.delete(file)

    @property
    def _organisms(self) -> QuerySet[Organism]:
        return Organism.objects.filter(pack__organisms__compendia__mlmodels__in=self.mlmodels)

    @property
    def _analyses(self) -> QuerySet[Analysis]:
        return Analysis.objects.filter(organism__in=self._organisms)

    @property
    def _datasets(self) -> QuerySet[Dataset]:
        return Dataset.objects.filter(reading__mlmodel__in=self.mlmodels)

    @property
    def _gene_set_files(self) -> QuerySet[GeneSetFile]:
        return GeneSetFile.objects.filter(mlmodel__in=self.mlmodels)


def require_unused(name: str, counts: dict[tuple[str, str], int]) -> None:
    if used := counted(counts):
        raise InUseError(f"Removing {name} would also delete {', '.join(used)}.")
