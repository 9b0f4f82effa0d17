"""Public count tables in the reference data."""

import tarfile

import pandas as pd


def unpacked(reference_data, repository, folder):
    """Unpacks one of the archives, and returns the repository's folder."""
    with tarfile.open(reference_data / "packed" / f"{repository.replace('/', '+')}.tar.xz") as tar:
        tar.extractall(folder, filter="data")
    return folder / repository


def lactose_file(reference_data, folder):
    """featureCounts of E. coli on sulfoquinovose, glucose and lactose, two samples each."""
    return (
        unpacked(reference_data, "rybinaanya/for_yih_consideration", folder)
        / "Diff_expr/K12_merged"
    )


def yeast_counts(reference_data, folder):
    """Wild type and Δsnf2 (Gierliński et al. 2015), without the authors' bad replicates."""
    root, columns = unpacked(reference_data, "bartongroup/profDGE48", folder), {}
    bad = (root / "Bad_replicate_identification/exclude.lst").read_text().split()
    for archive in sorted(root.glob("Preprocessed_data/*.tar.gz")):
        with tarfile.open(archive) as tar:
            for member in sorted(tar, key=lambda member: member.name):
                if member.name.removesuffix(".gbgout") not in bad:
                    counts = pd.read_table(tar.extractfile(member), header=None, index_col=0)[1]
                    columns[member.name.partition("_MID")[0]] = counts[:-5]
    return pd.DataFrame(columns)
