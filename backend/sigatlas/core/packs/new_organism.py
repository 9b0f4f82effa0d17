"""A pack from a gene table and an expression matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from sigatlas.core.errors import listing
from sigatlas.core.expression.compendium import Compendium, read_compendium
from sigatlas.core.expression.normalising.kinds import Kind
from sigatlas.core.expression.reading.sheets import GROUP, join_sheet, with_groups
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.set_files import MAX_OWN_SET_SIZE, read_named_sets
from sigatlas.core.io.files import InputFile
from sigatlas.core.io.genomes import read_genes
from sigatlas.core.io.headings import squeezed
from sigatlas.core.io.tables import read_main_table, read_text_frame
from sigatlas.core.packs import adage_annotations
from sigatlas.core.packs.annotations import Annotations, annotation_names
from sigatlas.core.packs.manifest import Manifest
from sigatlas.core.packs.pack import Pack
from sigatlas.core.progress import Progress, ignore_progress, part_of
from sigatlas.core.signatures.training.importing import read_weights
from sigatlas.core.signatures.training.options import TrainingOptions
from sigatlas.core.signatures.training.training import train

_EXPERIMENT_HEADINGS = ("experiment", "project", "study", "series", "bioproject")
_MOST_FACTORS = 8


@dataclass(frozen=True)
class OrganismFiles:
    genes: InputFile
    matrix: Sequence[InputFile]
    samples: InputFile | None = None
    gene_sets: InputFile | None = None
    weights: InputFile | None = None


def new_pack(
    name: str,
    organism: str,
    files: OrganismFiles,
    *,
    taxonomy_id: int = 0,
    kind: Kind | None = None,
    progress: Progress = ignore_progress,
) -> Pack:
    """Its model is the given weights or, without any, ICA with the usual options.

    How the files were read is told in the compendium's description.
    """
    progress(0.0, "Reading the gene table")
    genes = read_genes(files.genes).assign(orthologs="")
    index = GeneIndex(genes, organism)
    sets = {"Gene sets": read_named_sets(files.gene_sets, index)} if files.gene_sets else {}
    reading = part_of(progress, 0.05, 0.3)
    compendium = read_compendium(files.matrix, index, kind=kind, progress=reading)
    compendium = compendium if files.weights else compendium.for_training()
    expression = compendium.expression
    genes = genes.reindex(genes.index.union(expression.index, sort=False), fill_value="")
    index = GeneIndex(genes, organism)
    annotations, factors, notes = _annotations(compendium, files.samples)

    if files.weights:
        weights = read_weights(files.weights, expression, index)
        model = {"slug": f"{name}-imported", "title": f"Imported-{weights.shape[1]}"}
        model["description"] = f"From {files.weights.name}."
    else:
        options = TrainingOptions().for_shape(*expression.shape)
        weights = train(expression, progress=part_of(progress, 0.3, 1), **vars(options))
        model = {"slug": f"{name}-ica", "title": options.title, "description": options.description}

    manifest = {
        "format": 1,
        "name": name,
        "organism": {
            "slug": name,
            "taxonomy_id": taxonomy_id,
            "common_name": organism,
            "scientific_name": organism,
            "url_template": "https://www.ncbi.nlm.nih.gov/gene/<entrez_id>",
        },
        "compendium": {
            "slug": name,
            "title": f"{organism} compendium",
            "description": " ".join([*compendium.notes, *notes]),
            "factors": factors,
        },
        "models": [model | {"file": ""}],
        "gene_sets": [{"title": t, "file": "", "max_size": MAX_OWN_SET_SIZE} for t in sets],
    }
    return Pack(
        Manifest.model_validate(manifest),
        {name: genes},
        expression=expression,
        annotations=annotations,
        weights={model["slug"]: weights},
        gene_sets=sets,
    )


def _annotations(
    compendium: Compendium, file: InputFile | None
) -> tuple[Annotations, Sequence[str], list[str]]:
    """The annotations, those of them that tell conditions apart, and notes for the user."""
    names, sheet, notes = compendium.expression.columns.tolist(), compendium.annotations, []
    if file and adage_annotations.is_adage_annotation(table := read_text_frame(file)):
        annotations = adage_annotations.from_adage_annotation(table, names)
        if dna := len(names) - len(annotations.samples):
            notes.append(f"Arrays of genomic DNA left out of comparisons: {dna:,}.")
        return annotations, adage_annotations.FACTORS, notes
    if file:
        joined = join_sheet(read_main_table(file, has_values=False), names, names)
        sheet = joined.annotations
        if len(strangers := joined.mismatch.strangers.index):
            notes.append(f"In the sample sheet but not in the data: {listing(strangers)}.")
        if unlisted := joined.mismatch.unlisted:
            notes.append(f"Not in the sample sheet: {listing(unlisted)}.")
    samples = _with_own_columns(_with_given_groups(sheet.reindex(names).fillna("")))
    varied = [n for n in annotation_names(samples) if 1 < samples[n].nunique() < len(samples)]
    if not (varied or samples["condition"].any()):
        notes.append(
            "No sample sheet gave the samples' conditions, so no contrasts were derived to search."
        )
    return Annotations.completed(samples), varied[:_MOST_FACTORS], notes


def _with_given_groups(sheet: pd.DataFrame) -> pd.DataFrame:
    """Groups guessed from names are blanked, as nobody checks them before contrasts are derived."""
    grouped = with_groups(sheet)
    is_given = any(grouped[GROUP].equals(column) for _, column in sheet.items())
    return grouped if is_given else grouped.assign(**{GROUP: ""})


def _with_own_columns(sheet: pd.DataFrame) -> pd.DataFrame:
    headings = {squeezed(heading): heading for heading in sheet.columns}
    study = next((headings[name] for name in _EXPERIMENT_HEADINGS if name in headings), None)
    renamed = {GROUP: "condition"} | ({study: "experiment"} if study else {})
    # Where the groups came from a column named condition, they are the same column.
    same = [
        h for h in sheet.columns if squeezed(h) == "condition" and sheet[h].equals(sheet[GROUP])
    ]
    sheet = sheet.drop(columns=same).rename(columns={"condition": "Condition"})
    return sheet.rename(columns=renamed).assign(**({} if study else {"experiment": "All samples"}))
