"""Simulated E. coli experiments, and the files that tools would write for them."""

import io

import numpy as np
import pandas as pd

PLANTED = "Node30pos"
CONTROL, TREATMENT = ["wt_1", "wt_2", "wt_3"], ["ko_1", "ko_2", "ko_3"]
SHEET = "sample\tgroup\n" + "".join(f"{name}\t{name[:2]}\n" for name in CONTROL + TREATMENT)


def simulate_counts(model, *, depth=1.0, planted=0.0, reads=3e6, spread=0.1, seed=0):
    """Three a side. The treatment has `depth` times the reads and a `planted` log2 change."""
    random = np.random.default_rng(seed)
    level = np.exp2(model.compendium["control__wt_glc__1"].to_numpy()) - 1
    means = np.tile(level / level.sum() * reads, (6, 1)).T
    means[model.genes.isin(model.signatures.sets.genes_of(PLANTED)), 3:] *= 2**planted
    means[:, 3:] *= depth
    counts = random.poisson(means * random.gamma(1 / spread**2, spread**2, means.shape))
    return pd.DataFrame(counts, model.genes.rename("gene"), CONTROL + TREATMENT)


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
