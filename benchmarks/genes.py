"""the gene test on real counts, beside voom, edgeR and DESeq2."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import sigatlas
from benchmarks.timing import report
from tests.support.public_counts import lactose_file, yeast_counts

DATA = Path(__file__).parents[2] / "shared" / "data"
PEERS = ["voom", "edgeR", "DESeq2"]
SUBSETS = 20


def main() -> None:
    if not (DATA.is_dir() and shutil.which("Rscript")):
        print("  Skipped: it needs ../shared/data, and R with edgeR and DESeq2.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lactose(pd.read_table(lactose_file(DATA, folder), skiprows=1, index_col=0), folder)
        yeast(yeast_counts(DATA, folder), folder)


def lactose(table: pd.DataFrame, folder: Path) -> None:
    counts = table.filter(regex="gluc|lac").set_axis(list("abcd"), axis=1)
    tests = tests_of(counts, {"lactose": sigatlas.Design(["a", "b"], ["c", "d"])}, folder)
    q = tests.pivot(index="gene", columns="peer", values="q")
    shared = (q[PEERS] <= 0.05).all(axis=1)
    ours = q["SigAtlas"] <= 0.05
    report("lactose, genes found", ours[shared].sum(), "shared by the peers", shared.sum(), "")
    print(f"  Called though edgeR's filter drops them: {(ours & q['voom'].isna()).sum()}")


def yeast(counts: pd.DataFrame, folder: Path) -> None:
    wild, mutant = (counts.filter(like=strain).columns.tolist() for strain in ("WT", "Snf2"))
    random, designs = np.random.default_rng(1), {"full": sigatlas.Design(wild, mutant)}
    for number in range(SUBSETS):
        six = random.choice(wild, 6, replace=False).tolist()
        three = random.choice(mutant, 3, replace=False).tolist()
        designs[f"subset {number}"] = sigatlas.Design(six[:3], three)
        designs[f"null {number}"] = sigatlas.Design(six[:3], six[3:])
    tests = tests_of(counts, designs, folder)
    calls = tests.assign(called=tests["q"] <= 0.05)
    full = calls.query("name == 'full' and peer == 'voom' and called")["gene"]
    calls["is_true"] = calls["called"] & calls["gene"].isin(full)
    runs = calls.groupby(["peer", "name"]).agg(
        called=("called", "sum"), true=("is_true", "sum"), seconds=("seconds", "first")
    )
    subsets, nulls = (runs.filter(like=kind, axis=0) for kind in ("subset", "null"))
    figures = {
        ("3 v 3, recall of voom's full result", "%"): 100 * subsets["true"] / len(full),
        ("3 v 3, calls outside it", ""): subsets["called"] - subsets["true"],
        ("wild type v wild type, runs with a call", "%"): 100 * (nulls["called"] > 0),
        ("3 v 3, time", "s"): subsets["seconds"],
        ("all samples, time", "s"): runs.filter(like="full", axis=0)["seconds"],
    }
    for (what, unit), values in figures.items():
        means = values.groupby("peer").mean()
        for peer in PEERS:
            report(f"yeast, {what}", means["SigAtlas"], peer, means[peer], unit)


def tests_of(
    counts: pd.DataFrame, designs: dict[str, sigatlas.Design], folder: Path
) -> pd.DataFrame:
    """A row for each comparison, method and gene, with its q and the seconds that the test took."""
    files = [folder / f"{name}.tsv" for name in ("counts", "comparisons", "peers")]
    counts.to_csv(files[0], sep="\t")
    rows = [
        (name, peer, " ".join(design.control), " ".join(design.treatment))
        for name, design in designs.items()
        for peer in PEERS
    ]
    asked = pd.DataFrame(rows, columns=["name", "peer", "control", "treatment"])
    asked.to_csv(files[1], sep="\t", index=False)
    subprocess.run(["Rscript", Path(__file__).with_suffix(".R"), *files], check=True)
    tables = [pd.read_table(files[2])]
    for name, design in designs.items():
        start = time.perf_counter()
        q = sigatlas.compare_genes(counts, design)["q"].reset_index()
        tables.append(q.assign(name=name, peer="SigAtlas", seconds=time.perf_counter() - start))
    return pd.concat(tables, ignore_index=True)
