"""Checking a request and starting its job."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django.db import transaction

from sigatlas.core.errors import InputError
from sigatlas.core.overview.directions import comparison_title, group_labels
from sigatlas.core.packs.conditions import label_groups
from sigatlas.core.signatures.selection import Selection
from sigatlas.core.stats.design import Design
from sigatlas.core.stats.differential import DifferenceTest
from sigatlas.core.stats.linear_model import LinearModel
from sigatlas.server.access.privacy import is_visible, note_source
from sigatlas.server.analyses.models import DESIGN_FIELDS, Analysis, Heatmap
from sigatlas.server.analyses.origin import Origin
from sigatlas.server.catalog.loading import LoadedModel, annotation_table, load
from sigatlas.server.catalog.models import MLModel, Sample
from sigatlas.server.datasets.models import Dataset, GeneSetFile
from sigatlas.server.datasets.results import ReadingResult
from sigatlas.server.jobs import lifecycle

MAX_HEATMAP_SAMPLES = 2000


def plan_public(
    mlmodel: MLModel, control: list[Sample], treatment: list[Sample], **request: Any
) -> Analysis:
    """An unsaved analysis of samples from the compendium."""
    model = load(mlmodel)
    design = Design(model.sample_names(control), model.sample_names(treatment))
    return _plan(mlmodel, design, _suggest_labels(model, design), **request)


def plan_upload(dataset: Dataset, mlmodel: MLModel | None = None, **request: Any) -> Analysis:
    """An unsaved analysis of a dataset's latest reading."""
    reading, asked = dataset.current, {name: request.pop(name) for name in DESIGN_FIELDS}
    read = ReadingResult(reading)
    design = Design.from_sheet(read.sheet, **asked)
    if reading.mlmodel is None or mlmodel not in (None, reading.mlmodel):
        raise InputError("The dataset was read for another model. Change its model first.")
    if not is_visible(reading.mlmodel):
        raise InputError(
            "The dataset was read for a model that is not shared with you. "
            "The dataset's owner can choose another model for it."
        )
    note_source(reading.mlmodel)
    groups = asked["control"], asked["treatment"]
    analysis = _plan(reading.mlmodel, design, group_labels(design, *groups), **request)
    analysis.name = request.get("name") or comparison_title(design, *groups, whole="All samples")
    analysis.reading, analysis.sheet = reading, design.sheet.loc[design.samples].to_dict()
    analysis.design = asked | {"baseline": design.reference_level, "levels": design.other_levels}
    analysis.checksums = reading.checksums | analysis.checksums
    purposes = dict(dataset.files.values_list("name", "purpose"))
    origin = replace(
        analysis.origin,
        dataset_id=str(dataset.id),
        dataset_name=dataset.name,
        files=[name for name in reading.checksums if purposes.get(name) == "data"],
        mapping=next((name for name, purpose in purposes.items() if purpose == "mapping"), ""),
        choices=reading.choices | {"kind": read.preparation["kind"]},
        edits=dataset.edits,
    )
    analysis.inputs = asdict(origin)
    return analysis


@transaction.atomic
def start(analysis: Analysis) -> Analysis:
    parent = analysis.reading.job if analysis.reading else None
    analysis.job = lifecycle.submit("analysis", parent=parent)
    analysis.save()
    return analysis


def _plan(
    mlmodel: MLModel,
    design: Design,
    labels: tuple[str, str],
    name: str = "",
    control_label: str = "",
    treatment_label: str = "",
    gene_sets: GeneSetFile | None = None,
    **options: Any,
) -> Analysis:
    # Building these refuses bad options and designs now, and not later as a failed job.
    DifferenceTest(design, options["test"], options["adjustment"])
    LinearModel.of(design)
    selection_of(options)
    checksums = {"weights": mlmodel.sha256, "compendium": mlmodel.compendium.sha256}
    origin = Origin(mlmodel.id, mlmodel.slug)
    if gene_sets:
        if gene_sets.mlmodel.compendium.organism_id != mlmodel.compendium.organism_id:
            raise InputError(f"The gene sets in {gene_sets.name} are for another organism.")
        checksums["gene_sets"] = gene_sets.sha256
        origin = replace(origin, gene_sets_id=str(gene_sets.id), gene_sets_name=gene_sets.name)
    control_label, treatment_label = control_label or labels[0], treatment_label or labels[1]
    return Analysis(
        name=name or f"{treatment_label} vs {control_label}",
        organism=mlmodel.compendium.organism,
        compendium=mlmodel.compendium,
        mlmodel=mlmodel,
        model_title=mlmodel.title,
        inputs=asdict(origin),
        control=design.control,
        treatment=design.treatment,
        control_label=control_label,
        treatment_label=treatment_label,
        gene_sets=gene_sets,
        options=options,
        checksums=checksums,
    )


def selection_of(options: Mapping[str, Any]) -> Selection:
    return Selection(options["selection"], options["fronts"], options["top"], options["q_cutoff"])


def start_heatmap(mlmodel: MLModel, samples: list[Sample]) -> Heatmap:
    names = load(mlmodel).sample_names(samples)
    if not 1 <= len(names) <= MAX_HEATMAP_SAMPLES:
        raise InputError(f"A heatmap takes 1 to {MAX_HEATMAP_SAMPLES} samples, not {len(names)}.")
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
        or label_groups(model.compendium.samples[["condition"]], *sides)
        or ("control", "treatment")
    )
