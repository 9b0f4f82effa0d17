"""Contrasts from the count tables of CF-Seq (Neff et al. 2022, doi:10.1038/s41597-022-01431-1)."""

from collections.abc import Mapping

import pandas as pd

from sigatlas.core.errors import InputError
from sigatlas.core.genes.names import GeneIndex
from sigatlas.core.genes.resolving import resolve
from sigatlas.core.io.files import InputFile
from sigatlas.core.io.tables import read_frame
from sigatlas.core.packs.annotations import Annotations
from sigatlas.core.packs.derivation import derive_library
from sigatlas.core.packs.recipes.reading import GEO, read_csv
from sigatlas.core.progress import Progress
from sigatlas.core.search.library import EXCLUSION_COLUMNS, Library


def cf_seq_library(
    files: Mapping[str, InputFile], index: GeneIndex, organism: str, progress: Progress
) -> Library:
    tables = [key.split("/")[1].split("_")[0] for key in files if key.startswith("Count_Tables/")]
    libraries = []
    for done, key in enumerate(tables):
        progress(done / len(tables), f"Comparing the samples of {key}")
        about = read_csv(files[f"Additional_Metadata/{key}_metadata.csv"]).iloc[0]
        study = key.rstrip("ab")
        try:
            counts = _counts(files[f"Count_Tables/{key}_counts.csv"], index)
        except InputError as error:
            excluded = pd.DataFrame(
                [(about["Title"], study, str(error))], columns=EXCLUSION_COLUMNS
            )
            libraries.append(Library([], excluded=excluded))
            continue
        # A design names no samples. Its rows are in the order of the count columns.
        design = read_csv(files[f"Design_Matrices/{key}_design.csv"])
        design = design.drop(columns="Replicate", errors="ignore").set_axis(counts.columns)
        experiment = {"accession": study, "name": about["Title"], "url": GEO + study}
        libraries.append(
            derive_library(
                counts,
                Annotations.completed(
                    design.assign(experiment=key), pd.DataFrame([experiment], [key])
                ),
                list(design.columns),
                organism=organism,
                platform="RNA-seq",
                gene_count=len(index.tags),
                kind="counts",
            )
        )
    return Library.join(libraries)


def _counts(file: InputFile, index: GeneIndex) -> pd.DataFrame:
    counts = read_frame(file)
    receipt = resolve(counts.index, index)
    if (known := int(receipt.is_used.sum())) < len(index.tags) / 2:
        example = counts.index[~receipt.is_used][0]
        raise InputError(f"Only {known:,} of its genes are known. It has ids like {example}.")
    samples = [f"{file.name} {number}" for number in range(counts.shape[1])]
    merged = receipt.merged(counts.to_numpy()[receipt.is_used], samples, add=True)
    return merged.reindex(index.tags.rename("gene")).dropna()
