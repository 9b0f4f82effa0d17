"""Checking a request and starting its job."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from sigatlas.core.errors import InputError
from sigatlas.core.packs.conditions import label_groups
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest
from sigatlas.server.analyses.models import Analysis, Heatmap
from sigatlas.server.catalog.loading import LoadedModel, annotation_table, load
from sigatlas.server.catalog.models import MLModel, Sample
from sigatlas.server.jobs import lifecycle
from sigatlas.server.jobs.models import Job

HEATMAP_LIFETIME = timedelta(days=7)
MAX_HEATMAP_SAMPLES = 2000


def start_analysis(
    mlmodel: MLModel,
    control: list[Sample],
    treatment: list[Sample],
    control_label: str = "",
    treatment_label: str = "",
    **options: Any,
) -> Analysis:
    model = load(mlmodel)
    groups = Design(model.sample_names(control), model.sample_names(treatment))
    # Building these refuses bad options now, and not later as a failed job.
    DifferenceTest(groups, options["test"], options["adjustment"])
    selection_of(options)
    suggested = _suggest_labels(model, groups)
    with transaction.atomic():
        return Analysis.objects.create(
            job=lifecycle.submit("analysis"),
            mlmodel=mlmodel,
            control=groups.control,
            treatment=groups.treatment,
            control_label=control_label or suggested[0],
            treatment_label=treatment_label or suggested[1],
            options=options,
            checksums={"weights": mlmodel.sha256, "compendium": mlmodel.compendium.sha256},
        )


def selection_of(options: Mapping[str, Any]) -> Selection:
    return Selection(options["selection"], options["fronts"], options["top"], options["q_cutoff"])


def start_heatmap(mlmodel: MLModel, samples: list[Sample]) -> Heatmap:
    names = load(mlmodel).sample_names(samples)
    if not 1 <= len(names) <= MAX_HEATMAP_SAMPLES:
        raise InputError(f"A heatmap takes 1 to {MAX_HEATMAP_SAMPLES} samples, not {len(names)}.")
    # The page makes one for every change of the basket, and can always make it again.
    expired = timezone.now() - HEATMAP_LIFETIME
    lifecycle.delete(Job.objects.filter(kind="heatmap", created_at__lt=expired))
    with transaction.atomic():
        return Heatmap.objects.create(
            job=lifecycle.submit("heatmap"), mlmodel=mlmodel, samples=names
        )


def _suggest_labels(model: LoadedModel, groups: Design) -> tuple[str, str]:
    compendium = model.row.compendium
    annotations = annotation_table(compendium.samples.filter(name__in=groups.samples))
    factors = annotations.reindex(columns=compendium.factors, fill_value="")
    sides = list(groups.control), list(groups.treatment)
    return (
        label_groups(factors, *sides)
        or label_groups(model.samples[["condition"]], *sides)
        or ("control", "treatment")
    )
