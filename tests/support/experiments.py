"""Simulated E. coli experiments, and the files that tools would write for them."""

import io

import numpy as np
import pandas as pd
from scipy import stats

PLANTED = "Node30pos"
CONTROL, TREATMENT = ["wt_1", "wt_2", "wt_3"], ["ko_1", "ko_2", "ko_3"]
SHEET = "sample\tgroup\n" + "".join(f"{name}\t{name[:2]}\n" for name in CONTROL + TREATMENT)


def draw_counts(model, changes, *, depths=1.0, even=0.0, reads=3e6, spread=0.1, seed=0):
    """`changes` are log2, gene by sample. `even` is each sample's share of background reads."""
    random = np.random.default_rng(seed)
    level = np.exp2(model.compendium["control__wt_glc__1"].to_numpy()) - 1
    means = (level / level.sum() * reads)[:, None] * np.exp2(changes) * depths
    means = means * random.gamma(1 / spread**2, spread**2, means.shape)
    counts = random.poisson(means + np.multiply(even, depths) * reads / len(level))
    return pd.DataFrame(counts, model.genes.rename("gene")).rename(columns=str)


def simulate_counts(model, *, depth=1.0, planted=0.0, even=0.0, genes=None, **options):
    """Three a side. The treatment has `depth` times the reads and a `planted` log2 change."""
    genes = model.signatures.sets.genes_of(PLANTED) if genes is None else genes
    treated = np.repeat([0, 1], 3)
    changes = np.outer(model.genes.isin(genes), planted * treated)
    counts = draw_counts(model, changes, depths=depth**treated, even=even * treated, **options)
    return counts.set_axis(CONTROL + TREATMENT, axis=1)


def feature_counts(counts):
    """With the comment, gene coordinates and BAM paths that featureCounts writes."""
    starts = np.arange(len(counts)) * 1100 + 190
    genes = {"Chr": "U00096.3", "Start": starts, "End": starts + 899, "Strand": "+", "Length": 900}
    samples = counts.rename(columns=lambda name: f"/data/run 7/{name}.sorted.bam")
    table = pd.concat([pd.DataFrame(genes, counts.index), samples], axis=1).rename_axis("Geneid")
    comment = '# Program:featureCounts v2.0.3; Command:"featureCounts" "-a" "K12.gtf"\n'
    return comment + table.to_csv(sep="\t")


def as_file(content, name="counts.txt"):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return file


def result_table(counts):
    """With DESeq2's headings, from t-tests of the log counts."""
    counts = counts[counts.min(axis=1) > 0]
    logs = np.log2(counts / counts.median() * counts.median().mean())
    test = stats.ttest_ind(logs[TREATMENT], logs[CONTROL], axis=1)
    change = logs[TREATMENT].mean(axis=1) - logs[CONTROL].mean(axis=1)
    columns = {"baseMean": counts.mean(axis=1), "log2FoldChange": change, "stat": test.statistic}
    adjusted = stats.false_discovery_control(test.pvalue)
    return pd.DataFrame(columns | {"pvalue": test.pvalue, "padj": adjusted})
