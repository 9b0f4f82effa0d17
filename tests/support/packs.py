"""A small pack for an invented organism, with one planted program."""

import numpy as np
import pandas as pd

from sigatlas.core.packs.pack import Pack

MANIFEST = """
[organism]
slug = "toy"
taxonomy_id = 32630
common_name = "Toy"
scientific_name = "Exemplum fictum"

[compendium]
slug = "toy"
title = "Toy compendium"
factors = ["Treatment"]

[[models]]
slug = "toy"
title = "Toy model"
file = "weights.tsv"

[[gene_sets]]
title = "Toy sets"
file = "sets.gmt"
"""


def write_toy_pack(folder):
    random = np.random.default_rng(0)
    tags = pd.Index([f"T{number:03}" for number in range(200)], name="gene")
    names = pd.Index([f"toy{number}" for number in range(6)], name="sample")
    expression = pd.DataFrame(random.normal(8, 0.2, (200, 6)), tags, names)
    expression.iloc[:8, 3:] += 3
    weights = pd.DataFrame(random.normal(0, 0.1, (200, 4)), tags, [f"Node{n}" for n in range(1, 5)])
    weights.iloc[:8, 0] = 2

    genes = pd.DataFrame(
        "", tags, ["symbol", "entrez_id", "aliases", "description", "operon", "obsolete"]
    )
    genes.loc[["T000", "T001"], "symbol"] = "twin"
    samples = pd.DataFrame({"experiment": "one", "condition": list("aaabbb")}, names)
    samples["Treatment"] = ["<b>plain</b>"] * 3 + ["=SUM(A1)"] * 3

    folder.mkdir()
    (folder / "pack.toml").write_text(MANIFEST)
    (folder / "sets.gmt").write_text("planted\t\t" + "\t".join(tags[:8]) + "\n")
    (folder / "experiments.tsv").write_text(
        "experiment\taccession\tname\tdescription\turl\none\tTOY1\tToy experiment\t\t\n"
    )
    genes.to_csv(folder / "genes.tsv", sep="\t")
    samples.to_csv(folder / "samples.tsv", sep="\t")
    expression.to_csv(folder / "expression.tsv.gz", sep="\t")
    weights.to_csv(folder / "weights.tsv", sep="\t")
    return Pack(folder)
