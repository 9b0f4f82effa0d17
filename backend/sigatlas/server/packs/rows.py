"""A pack's organism, genes, gene sets and samples as rows."""

from collections import defaultdict

import pandas as pd

from sigatlas.core.packs.annotations import annotation_names, experiments_of
from sigatlas.core.packs.manifest import GeneSetSection
from sigatlas.core.packs.pack import AnyPack, Pack
from sigatlas.server import storage
from sigatlas.server.catalog import models
from sigatlas.server.catalog.search import search_text


def add_organisms(pack: AnyPack, row: models.Pack, files: storage.NewFiles) -> None:
    for own in pack.manifest.organisms:
        organism = row.organisms.create(**own.model_dump(exclude={"genes"}))
        gene_ids = _add_genes(pack.gene_tables[own.slug], organism)
        for section in pack.manifest.gene_sets if own == pack.manifest.organisms[0] else ():
            _add_gene_sets(pack, section, organism, gene_ids)
        if isinstance(pack, Pack):
            _add_compendium(pack, organism, files)


def add_missing_studies(pack: AnyPack, row: models.Pack) -> list[str]:
    """The titles of those that were added."""
    present = set(models.MultiOmicsStudy.objects.values_list("slug", flat=True))
    missing = [own for own in pack.manifest.multi_omics if own.slug not in present]
    for section in missing:
        levels = pack.multi_omics[section.slug].items()
        models.MultiOmicsStudy.objects.create(
            collection=models.GeneSetCollection.objects.get(
                organism__pack=row, title=section.terms
            ),
            levels=[
                [n, *(own.index[own == code].tolist() for code in (1, 0))] for n, own in levels
            ],
            **section.model_dump(exclude={"file", "terms"}),
        )
    return [section.title for section in missing]


def _add_genes(table: pd.DataFrame, organism: models.Organism) -> dict[str, int]:
    genes = models.Gene.objects.bulk_create(
        models.Gene(
            organism=organism,
            systematic_name=str(tag),
            standard_name=gene["symbol"],
            entrez_id=gene["entrez_id"] or None,
            aliases=gene["aliases"],
            probe_ids=gene["probe_ids"],
            orthologs=gene["orthologs"],
            description=gene["description"],
            operon=gene["operon"],
            obsolete=bool(gene["obsolete"]),
            search_text=search_text(
                str(tag), gene["symbol"], gene["entrez_id"], gene["aliases"], gene["description"]
            ),
        )
        for tag, gene in table.to_dict("index").items()
    )
    return {gene.systematic_name: gene.id for gene in genes}


def _add_gene_sets(
    pack: AnyPack, section: GeneSetSection, organism: models.Organism, gene_ids: dict[str, int]
) -> None:
    collection = organism.collections.create(**section.model_dump(exclude={"file"}))
    sets = pack.gene_sets[section.title]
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


def _add_compendium(pack: Pack, organism: models.Organism, files: storage.NewFiles) -> None:
    matrices = {"matrix": pack.expression}
    if pack.held_out is not None:
        matrices["held_out"] = pack.held_out
    if pack.probe_target is not None:
        matrices["probe_target"] = pd.DataFrame({"intensity": pack.probe_target})
    stored = files.save("matrices", matrices)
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
    by_experiment = defaultdict(list)
    for name, keys in zip(pack.samples.index, experiments_of(pack.samples), strict=True):
        for own in keys:
            by_experiment[own].append(samples[name])
    for key, details in pack.annotations.experiments.to_dict("index").items():
        members = by_experiment[str(key)]
        words = search_text(
            details["accession"],
            details["name"],
            details["description"],
            *(sample.search_text for sample in members),
        )
        experiment = compendium.experiments.create(
            **{str(column): text for column, text in details.items()},
            key=str(key),
            search_text=words,
        )
        experiment.samples.set(members)


def _add_samples(pack: Pack, compendium: models.Compendium) -> dict[str, models.Sample]:
    annotations = pack.samples[annotation_names(pack.samples)]
    summaries = pack.summaries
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
