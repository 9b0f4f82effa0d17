"""A small, sound file of each format that we read."""

import io
import re
import tarfile
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import rdata

from sigatlas.core.genes.names import GeneIndex
from tests.support import affymetrix
from tests.support.packs import MANIFEST


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def tarred(name, content):
    buffer, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue().rstrip(b"\0") + bytes(1024)


def workbook_parts(text):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split("\t")])
    book.save(buffer)
    with zipfile.ZipFile(buffer) as archive:
        # The properties hold the time of writing.
        names = [name for name in archive.namelist() if not re.search("docProps|theme", name)]
        return {name: archive.read(name) for name in names}


def rda(table):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.rda")
        plain = table.astype(float).set_axis(table.index.astype(object))
        rdata.write_rda(path, {"table": plain}, compression=None)
        return path.read_bytes()


def lines(*rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


TAGS = pd.Index([f"T{number:02}" for number in range(60)], name="gene")
FEW = TAGS[:8]
GENES = pd.DataFrame({"symbol": "sym" + TAGS.str[1:], "aliases": "a b"}, TAGS)
INDEX = GeneIndex(GENES)
SAMPLES = ["wt_1", "wt_2", "ko_1", "ko_2"]
COUNTS = pd.DataFrame(np.random.default_rng(0).integers(0, 3000, (8, 4)), FEW, SAMPLES)
LOGS = pd.DataFrame(np.random.default_rng(0).normal(8, 1, (60, 4)), TAGS, SAMPLES).round(2)
LOGS.iloc[:2] = [[7, 8, 9, 10], [5, 6, 7, 8]]
WEIGHTS = pd.DataFrame({"Node1": [9.0, 9.0, *[0.1] * 58]}, TAGS)

TABLE = COUNTS.to_csv(sep="\t")
SHEET = lines(["sample", "experiment", "condition"], *([name, "one", name[:2]] for name in SAMPLES))
SERIES = (
    lines(["!Series_title", '"Toy"'], ["!Sample_title", *"abcd"])
    + lines(["!Sample_geo_accession", *SAMPLES], ["!Sample_characteristics_ch1", *['"k: v"'] * 4])
    + f"!series_matrix_table_begin\n{TABLE}!series_matrix_table_end\n"
)
STAR = lines(["N_noFeature", 9, 9, 9], *([tag, n, n, 5] for tag, n in COUNTS["wt_1"].items()))
GMT = lines(["first", "About it", *FEW], ["second", "", *TAGS[4:12]])
RESULTS = lines(
    ["gene", "log2FoldChange", "pvalue", "padj"],
    *(
        [tag, (-2.5) ** (n % 2 + 1), *[1e-5 if n < 8 else 0.5] * 2]
        for n, tag in enumerate(TAGS[:12])
    ),
)
MARKS = lines(["gene", "responds"], *([tag, "yes" if tag in FEW else "no"] for tag in TAGS[:12]))
LONG = lines(["contrast", "gene", "value"], *(["heat", t, n - 3.5] for n, t in enumerate(FEW)))
OBO = (
    "format-version: 1.2\nontology: toy\n\n[Term]\nid: GO:1\nname: stress\n"
    'def: "Any \\"strain\\"." []\n\n[Term]\nid: GO:2\nname: heat\nnamespace: condition\n'
    'synonym: "warmth" EXACT []\nis_a: GO:1 ! stress\nrelationship: part_of GO:1\n'
)
GAF = "!gaf-version: 2.2\n" + lines(
    *(["DB", t, t.lower(), "", "GO:2", "", "IEA", "", "P", "", "a|b", "", "taxon:1"] for t in FEW)
)
GENE_INFO = "#tax_id\tGeneID\tSymbol\n" + lines(
    *([562, n, f"sym{n}", tag, "a|b", "Ensembl:E1", 1, "-", "kinase"] for n, tag in enumerate(FEW))
)
GFF = "##gff-version 3\n" + lines(
    *(
        ["c", ".", "gene", 1, 9, ".", "+", ".", f"locus_tag={t};Dbxref=GeneID:7;product=a%2Cb"]
        for t in FEW[:3]
    )
)
ADAGE_ANNOTATIONS = lines(
    ["Experiment", "Sample", "CEL file", *(f"Field {n}" for n in range(16))],
    *(["E-GEOD-1", "s", name, "PAO1", name[:2], *["37"] * 14] for name in SAMPLES),
)
LIBRARY = {
    "contrasts.tsv": lines(
        ["contrast", "title", "study", "measured"], ["heat", "Heat", "S", "all"]
    ),
    "values.tsv.gz": LONG,
    "platforms.gmt": lines(["all", "", *TAGS[:12]]),
    "tags.tsv": lines(["contrast", "concept"], ["heat", "GO:2"]),
    "concepts.obo": OBO,
    "excluded.tsv": lines(["title", "study", "reason"], ["Cold", "S", "No replicates"]),
}
PACK = {
    "pack.toml": MANIFEST.replace("Treatment", "condition").replace(
        "[files]", '[files]\northologs = "orthologs.tsv"\nprobe_target = "target.txt"'
    )
    + '[[multi_omics]]\nslug = "s"\ntitle = "S"\nfile = "levels.tsv"\nterms = "Toy sets"\n',
    "genes.tsv": GENES[:12].to_csv(sep="\t"),
    "expression.tsv.gz": LOGS[:12].to_csv(sep="\t"),
    "samples.tsv": SHEET,
    "experiments.tsv": lines(["experiment", "accession", "name"], ["one", "TOY1", "Toy"]),
    "weights.tsv": WEIGHTS[1:12].to_csv(sep="\t"),
    "sets.gmt": GMT,
    "orthologs.tsv": lines(["gene", "ortholog"], ["T00", "b0001"], ["T01", "b0002"]),
    "target.txt": "10.5\n20\n",
    "levels.tsv": lines(["gene", "mRNA"], *([tag, int(tag in FEW)] for tag in TAGS[:12])),
}
WORKBOOK = workbook_parts(TABLE)
CHIP = affymetrix.toy_layout(FEW[:2], probes=2)
