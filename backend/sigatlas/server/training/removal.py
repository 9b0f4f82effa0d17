"""Removing a trained or imported model, and keeping the work that used it."""

from django.db import transaction

from sigatlas.core.errors import InputError
from sigatlas.server import storage
from sigatlas.server.access.privacy import owned, visible
from sigatlas.server.access.viewer import OPERATOR, owner_of, viewing_as
from sigatlas.server.analyses.dependents import require_unused
from sigatlas.server.api.deletion import Deletion, counted
from sigatlas.server.catalog.models import MLModel, Signature
from sigatlas.server.datasets import services as datasets
from sigatlas.server.datasets.models import Dataset, GeneSetFile
from sigatlas.server.jobs import lifecycle
from sigatlas.server.jobs.models import Job


def deletion_of(mlmodel: MLModel) -> Deletion:
    analyses = owned(mlmodel.analyses.all()).count()
    read = owned(Dataset.objects.filter(reading__mlmodel=mlmodel)).count()
    kept = {
        ("analysis of yours", "analyses of yours"): analyses,
        ("dataset, read again for another model", "datasets, read again for another model"): read,
        ("gene set file", "gene set files"): owned(mlmodel.gene_set_files.all()).count(),
    }
    others = (
        ["Whatever colleagues made with it"] if mlmodel.sharing and mlmodel.sharing.owner else []
    )
    return Deletion(
        [f"The model {mlmodel.title} and its signatures", *counted(_lost_with(mlmodel))],
        [*counted(kept), *others],
    )


@transaction.atomic
def remove_model(mlmodel: MLModel, *, force: bool = False) -> None:
    """Without `force`, only if none of its signatures has been given a name or a note."""
    if not mlmodel.is_added:
        raise InputError(f"{mlmodel.title} came with its pack, and can only be removed with it.")
    if not force:
        require_unused(mlmodel.title, _lost_with(mlmodel))
    lifecycle.fail_unfinished(
        Job.objects.filter(analysis__mlmodel=mlmodel),
        "The model was deleted before the analysis could run.",
    )
    for dataset in Dataset.objects.filter(reading__mlmodel=mlmodel):
        successor = _best_other(mlmodel, dataset)
        with viewing_as(OPERATOR):  # No one's limit on jobs stands in the way.
            datasets.change(dataset, mlmodel=successor)
    mlmodel.readings.update(mlmodel=None)
    for file in mlmodel.gene_set_files.all():
        GeneSetFile.objects.filter(id=file.id).update(mlmodel=_best_other(mlmodel, file))
    lifecycle.delete(Job.objects.filter(heatmap__mlmodel=mlmodel))
    lifecycle.delete(Job.objects.filter(training__mlmodel=mlmodel))
    storage.discard(mlmodel.weights_file)
    mlmodel.delete()


def _lost_with(mlmodel: MLModel) -> dict[tuple[str, str], int]:
    edited = Signature.edited().filter(mlmodel=mlmodel)
    return {("edited signature", "edited signatures"): edited.count()}


def _best_other(mlmodel: MLModel, work: Dataset | GeneSetFile) -> MLModel:
    """Of those that the work's owner can use. The pack's own is always among them."""
    with viewing_as(owner_of(work.sharing)):
        return visible(mlmodel.compendium.mlmodels.exclude(id=mlmodel.id))[0]
