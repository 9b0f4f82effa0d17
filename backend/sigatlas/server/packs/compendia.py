"""A pack's compendium, samples and experiments as rows."""

from collections import defaultdict

import numpy as np
import pandas as pd

from sigatlas.core.packs.annotations import annotation_names, experiments_of
from sigatlas.core.packs.pack import Pack
from sigatlas.server import storage
from sigatlas.server.catalog import models
from sigatlas.server.catalog.loading import load_compendium
from sigatlas.server.catalog.search import search_text


def write_compendium(
    pack: Pack, row: models.Pack, organism: models.Organism, files: storage.NewFiles
) -> None:
    """One that the pack has here already is described afresh, and keeps its values and ids."""
    assert pack.manifest.compendium
    compendium = row.compendium or _with_values(pack, row, organism, files)
    for name, value in pack.manifest.compendium:
        setattr(compendium, name, value)
    compendium.save()
    samples = _write_samples(pack, compendium)
    _write_experiments(pack, compendium, samples)
    compendium.example = None
    if (example := pack.manifest.example) and not example.file:
        compendium.example = example.model_dump(exclude={"file", "sheet"}) | {
            "control": [samples[name].id for name in example.control],
            "treatment": [samples[name].id for name in example.treatment],
        }
    compendium.save()


def has_same_values(pack: Pack, compendium: models.Compendium) -> bool:
    """Whether the pack has the same expression, and still every sample that work may name."""
    loaded = load_compendium(compendium)
    return (
        is_same_table(loaded.matrix, pack.expression)
        and is_same_table(loaded.held_out, pack.held_out)
        and np.array_equal(loaded.probe_target, pack.probe_target)  # type: ignore[arg-type]
        and bool(loaded.samples.index.isin(pack.samples.index).all())
    )


def is_same_table(first: pd.DataFrame | None, second: pd.DataFrame | None) -> bool:
    if first is None or second is None:
        return first is second
    has_same_labels = first.index.equals(second.index) and first.columns.equals(second.columns)
    return has_same_labels and np.allclose(first, second, rtol=1e-9, atol=1e-9)


def _with_values(
    pack: Pack, row: models.Pack, organism: models.Organism, files: storage.NewFiles
) -> models.Compendium:
    matrices = {"matrix": pack.expression}
    if pack.held_out is not None:
        matrices["held_out"] = pack.held_out
    if pack.probe_target is not None:
        matrices["probe_target"] = pd.DataFrame({"intensity": pack.probe_target})
    stored = files.save("matrices", matrices)
    return models.Compendium(
        pack=row, organism=organism, expression_file=stored.name, sha256=stored.sha256
    )


def _write_samples(pack: Pack, compendium: models.Compendium) -> dict[str, models.Sample]:
    annotations = pack.samples[annotation_names(pack.samples)]
    summaries, ids = pack.summaries, dict(compendium.samples.values_list("name", "id"))
    samples = {
        name: models.Sample(
            id=ids.get(name),
            compendium=compendium,
            name=name,
            condition=pack.samples["condition"][name],
            summary=summaries[name],
            search_text=search_text(name, summaries[name], *annotations.loc[name]),
        )
        for name in pack.samples.index
    }
    models.Sample.objects.bulk_create(
        samples.values(),
        update_conflicts=True,
        update_fields=["condition", "summary", "search_text"],
        unique_fields=["id"],
    )
    models.Annotation.objects.filter(sample__compendium=compendium).delete()
    models.Annotation.objects.bulk_create(
        models.Annotation(sample=samples[str(sample)], name=str(name), value=value)
        for sample, values in annotations.to_dict("index").items()
        for name, value in values.items()
        if value
    )
    return samples


def _write_experiments(
    pack: Pack, compendium: models.Compendium, samples: dict[str, models.Sample]
) -> None:
    by_experiment = defaultdict(list)
    for name, keys in zip(pack.samples.index, experiments_of(pack.samples), strict=True):
        for key in keys:
            by_experiment[key].append(samples[name])
    experiments = pack.annotations.experiments
    compendium.experiments.exclude(key__in=experiments.index.tolist()).delete()
    for key, details in zip(experiments.index, experiments.to_dict("records"), strict=True):
        members = by_experiment[key]
        words = search_text(
            details["accession"],
            details["name"],
            details["description"],
            *(sample.search_text for sample in members),
        )
        fields = {str(column): text for column, text in details.items()} | {"search_text": words}
        experiment, _ = compendium.experiments.update_or_create(key=key, defaults=fields)
        experiment.samples.set(members)
