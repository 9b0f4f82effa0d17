"""Removing a pack, with the remover's own work on it and nobody else's."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from rest_framework.exceptions import PermissionDenied

from sigatlas.core.packs.registry import built_in_packs
from sigatlas.server import storage
from sigatlas.server.access.models import Sharing, User
from sigatlas.server.access.privacy import owned
from sigatlas.server.access.viewer import viewer
from sigatlas.server.analyses.dependents import Dependents, require_unused
from sigatlas.server.api.deletion import Deletion, counted
from sigatlas.server.catalog.models import Compendium, MLModel, Pack
from sigatlas.server.datasets.models import Dataset, GeneSetFile
from sigatlas.server.jobs import lifecycle
from sigatlas.server.jobs.models import Job
from sigatlas.server.library import shelving
from sigatlas.server.library.models import Contrast, TagChange

IN_USE_BY_OTHERS = "The pack cannot be removed while others' work uses it."


class PackRemoval:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._compendia = Compendium.objects.filter(organism__pack=pack)
        self._mlmodels = MLModel.objects.filter(compendium__in=self._compendia)
        self._trainings = Job.objects.filter(training__compendium__in=self._compendia)
        self._searches = Job.objects.filter(search__organism__pack=pack)
        self._runs = Job.objects.filter(monarun__organism__pack=pack)
        self._contrasts = Contrast.objects.filter(organism__pack=pack, library__pack=None)

    def preview(self) -> Deletion:
        if self._would_take_others_work():
            return Deletion([], [f"Everything. {IN_USE_BY_OTHERS}"])
        contents = {
            ("model", "models"): self._mlmodels.filter(is_added=False).count(),
            ("library", "libraries"): self._pack.libraries.count(),
        }
        return Deletion(
            ["Its genes, samples and gene sets", *counted(contents | self._work())],
            ["Other packs, and all work on their organisms"],
        )

    @transaction.atomic
    def remove(self, *, force: bool = False) -> None:
        """Without `force`, only if nothing that the user made would go with it."""
        pack = self._pack
        if self._would_take_others_work():
            raise PermissionDenied(IN_USE_BY_OTHERS)
        if not force:
            require_unused(pack.name, self._work())
        Dependents(self._mlmodels).delete()
        for jobs in (self._trainings, self._searches, self._runs):
            lifecycle.delete(jobs)
        shelving.delete_contrasts(self._contrasts)
        shelving.delete_libraries(pack.libraries.all())
        matrices = self._compendia.values_list("expression_file", flat=True)
        storage.discard(*matrices, *self._mlmodels.values_list("weights_file", flat=True))
        pack.organisms.all().delete()
        # A built-in pack's empty row is what stops the next start from installing it again.
        if pack.name not in built_in_packs():
            pack.delete()

    def _work(self) -> dict[tuple[str, str], int]:
        added = self._mlmodels.filter(is_added=True).count()
        added += self._trainings.filter(status__in=lifecycle.UNFINISHED).count()
        tag_changes = TagChange.objects.filter(contrast__library__pack=self._pack)
        return Dependents(self._mlmodels).counts() | {
            ("added model", "added models"): added,
            ("search", "searches"): self._searches.count(),
            ("multi-omics run", "multi-omics runs"): self._runs.count(),
            ("contrast of yours", "contrasts of yours"): self._contrasts.count(),
            ("tag change", "tag changes"): tag_changes.count(),
        }

    def _would_take_others_work(self) -> bool:
        # A command acts for the first administrator, who owns what commands make.
        remover = viewer().user or User.objects.administrators().first()
        others = Sharing.objects.filter(Q(owner__isnull=False) | Q(visitor__gt=""))
        others = others.exclude(owner=remover) if remover else others
        work: list[QuerySet[Any]] = [
            self._mlmodels,
            self._trainings,
            self._searches,
            self._runs,
            self._contrasts,
            Job.objects.filter(analysis__organism__pack=self._pack),
            Dataset.objects.filter(reading__mlmodel__in=self._mlmodels),
            GeneSetFile.objects.filter(mlmodel__in=self._mlmodels),
        ]
        return any(owned(rows, others).exists() for rows in work)
