"""Turning a pack into rows and files, all or nothing."""

from collections.abc import Callable
from contextlib import ExitStack

import pandas as pd
from django.db import transaction

from sigatlas.core.packs.conditions import summarise_samples
from sigatlas.core.packs.manifest import GeneSetSection, ModelSection
from sigatlas.core.packs.pack import Pack, built_in_packs
from sigatlas.core.signatures.naming import NAMING_Q, suggest_labels
from sigatlas.core.stats.enrichment import enrich_each
from sigatlas.server import storage
from sigatlas.server.catalog import models
from sigatlas.server.catalog.search import search_text

SaveMatrix = Callable[[pd.DataFrame], storage.StoredFile]


def missing_built_in_packs() -> list[Pack]:
    installed = set(models.Compendium.objects.values_list("slug", flat=True))
    return [pack for pack in built_in_packs() if pack.manifest.compendium.slug not in installed]


def install(pack: Pack) -> models.Compendium:
    with ExitStack() as undo:

        def save(matrix: pd.DataFrame) -> storage.StoredFile:
            stored = storage.save("matrices", {"matrix": matrix})
            undo.callback(storage.delete, stored.name)
            return stored

        with transaction.atomic():
            organism = models.Organism.objects.create(**pack.manifest.organism.model_dump())
            gene_ids = _add_genes(pack, organism)
            for section in pack.manifest.gene_sets:
                _add_gene_sets(pack, section, organism, gene_ids)
            compendium = _add_compendium(pack, organism, save)
            for model in pack.manifest.models:
                _add_model(pack, model, compendium, save)
        undo.pop_all()
    return compendium


def _add_genes(pack: Pack, organism: models.Organism) -> dict[str, int]:
    genes = models.Gene.objects.bulk_create(
        models.Gene(
            organism=organism,
            systematic_name=str(tag),
            standard_name=gene["symbol"],
            entrez_id=gene["entrez_id"] or None,
            aliases=gene["aliases"],
            probe_ids=gene.get("probe_ids", ""),
            orthologs=gene.get("orthologs", ""),
            description=gene["description"],
            operon=gene["operon"],
            obsolete=bool(gene["obsolete"]),
            search_text=search_text(
                str(tag), gene["symbol"], gene["entrez_id"], gene["aliases"], gene["description"]
            ),
        )
        for tag, gene in pack.genes.to_dict("index").items()
    )
    return {gene.systematic_name: gene.id for gene in genes}


def _add_gene_sets(
    pack: Pack, section: GeneSetSection, organism: models.Organism, gene_ids: dict[str, int]
) -> None:
    collection = organism.collections.create(**section.model_dump(exclude={"file"}))
    sets = pack.gene_sets(section)
    rows = models.GeneSet.objects.bulk_create(
        models.GeneSet(collection=collection, name=found.name, description=found.description)
        for found in sets
    )
    membership = models.GeneSet.genes.through
    membership.objects.bulk_create(
        membership(geneset_id=row.id, gene_id=gene_ids[gene])
        for row, found in zip(rows, sets, strict=True)
        for gene in found.genes
    )


def _add_compendium(pack: Pack, organism: models.Organism, save: SaveMatrix) -> models.Compendium:
    stored = save(pack.expression)
    compendium = organism.compendia.create(
        **pack.manifest.compendium.model_dump(), expression_file=stored.name, sha256=stored.sha256
    )
    samples = _add_samples(pack, compendium)
    if example := pack.manifest.example:
        compendium.example = example.model_dump() | {
            "control": [samples[name].id for name in example.control],
            "treatment": [samples[name].id for name in example.treatment],
        }
        compendium.save()
    for key, details in pack.experiments.to_dict("index").items():
        names = pack.samples.index[pack.samples["experiment"] == key]
        members = [samples[name] for name in names]
        words = search_text(
            details["accession"],
            details["name"],
            details["description"],
            *(sample.search_text for sample in members),
        )
        experiment = compendium.experiments.create(
            **{str(column): text for column, text in details.items()}, search_text=words
        )
        experiment.samples.set(members)
    return compendium


def _add_samples(pack: Pack, compendium: models.Compendium) -> dict[str, models.Sample]:
    annotations = pack.samples.drop(columns=["experiment", "condition"])
    summaries = summarise_samples(annotations[list(compendium.factors)])
    samples = {
        name: models.Sample(
            compendium=compendium,
            name=name,
            condition=pack.samples["condition"][name],
            summary=summaries[name],
            search_text=search_text(name, summaries[name], *annotations.loc[name]),
        )
        for name in pack.samples.index
    }
    models.Sample.objects.bulk_create(samples.values())
    models.Annotation.objects.bulk_create(
        models.Annotation(sample=samples[str(sample)], name=str(name), value=value)
        for sample, values in annotations.to_dict("index").items()
        for name, value in values.items()
        if value
    )
    return samples


def _add_model(
    pack: Pack, section: ModelSection, compendium: models.Compendium, save: SaveMatrix
) -> None:
    model = pack.model(section.slug)
    stored = save(model.weights)
    mlmodel = compendium.mlmodels.create(
        **section.model_dump(exclude={"file"}), weights_file=stored.name, sha256=stored.sha256
    )
    labels = suggest_labels(model, symbols=pack.genes["symbol"])
    enriched = enrich_each(model.signatures.sets, model.gene_sets)
    set_names = enriched[enriched["q"] <= NAMING_Q].groupby("query")["set"].agg(" ".join)
    models.Signature.objects.bulk_create(
        models.Signature(
            mlmodel=mlmodel,
            name=name,
            label=labels[name],
            size=model.signatures.sizes[name],
            search_text=search_text(name, labels[name], set_names.get(name, "")),
        )
        for name in model.signatures.names
    )
