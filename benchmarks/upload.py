"""Reading and preparing a table of counts, for a model with a third of its genes."""

import multiprocessing
import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

import sigatlas
from benchmarks.timing import report, seconds

ROWS, SAMPLES = 60_000, 200
MODELLED_EVERY, MISSING_EVERY = 3, 50


def gene_ids(count: int) -> pd.Index:
    return pd.Index([f"ENSG{number:011}" for number in range(count)], name="gene")


def make_model() -> sigatlas.Model:
    random, genes = np.random.default_rng(0), gene_ids(ROWS)[::MODELLED_EVERY]
    weights = pd.DataFrame(random.normal(size=(len(genes), 100)), genes).add_prefix("Node")
    compendium = pd.DataFrame(random.normal(8, 2, (len(genes), 300)), genes)
    return sigatlas.Model.from_frames(weights, compendium)


def write_counts(path: Path, samples: int, estimated: bool = False) -> None:
    """With versioned ids to translate, and one gene in fifty to impute."""
    random = np.random.default_rng(1)
    means = random.lognormal(4, 2, (ROWS, 1)) * random.uniform(0.5, 2, samples)
    table = pd.DataFrame(random.poisson(means), gene_ids(ROWS) + ".7").add_prefix("s")
    if estimated:
        table = (table * random.uniform(0.9, 1.1, table.shape)).round(3)
    table[np.arange(ROWS) % MISSING_EVERY > 0].to_csv(path, sep="\t")


def peak_megabytes(path: Path, with_pandas: bool) -> float:
    if with_pandas:
        pd.read_table(path, index_col=0)
    else:
        sigatlas.read_dataset(path, make_model())
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def both_reads(path: Path, model: sigatlas.Model) -> tuple[float, float]:
    return (
        seconds(lambda: sigatlas.read_dataset(path, model), repeats=9),
        seconds(lambda: pd.read_table(path, index_col=0), repeats=9),
    )


def main() -> None:
    # These start before this process has grown, because a child inherits its peak.
    context = multiprocessing.get_context("forkserver")
    with (
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as fresh,
        tempfile.TemporaryDirectory() as folder,
    ):
        large, usual = Path(folder, "large.tsv"), Path(folder, "usual.tsv")
        fresh.submit(write_counts, large, SAMPLES).result()
        write_counts(usual, SAMPLES // 10)
        peaks = [fresh.submit(peak_megabytes, large, alone).result() for alone in (False, True)]

        model = make_model()
        ours, pandas = both_reads(large, model)
        report(f"{ROWS:,} rows by {SAMPLES} samples", ours, "pandas' read alone", pandas)
        report("The same", ours, "a tenth of the samples", both_reads(usual, model)[0])
        report("Peak memory", peaks[0], "pandas' read alone", peaks[1], unit="MB")
        write_counts(large, SAMPLES, estimated=True)
        ours, pandas = both_reads(large, model)
        report("With three decimals", ours, "pandas' read alone", pandas)
