"""The Bacillus subtilis pack."""

import re
from pathlib import Path

import pandas as pd

from scripts.packs.pymodulon import regulon_files, stored_tables

PAPER = "https://doi.org/10.1126/science.1206848"
# A treatment belongs in one experiment with its control.
MERGED = {"mito_ctrl": "mito", "glc_growth": "glc_exhaust"}
EXPERIMENTS = {
    "LB": "Growth phases in LB",
    "LBG": "Growth phases in LB with glucose",
    "sporulation": "Sporulation, hour by hour",
    "germination": "Spore germination and outgrowth",
    "competence": "Competence",
    "community": "Colonies, lawns and swarming",
    "bfilm_time": "Biofilm formation in MSgg",
    "M9": "Growth phases in M9",
    "supplement": "Carbon sources",
    "anaerobic": "Nitrate respiration and fermentation",
    "glc_exhaust": "Running out of glucose",
    "low_phos": "Phosphate starvation",
    "SMM_long": "Growth in heat, cold and salt",
    "BMM_short": "Heat, cold and ethanol shock",
    "salt": "Salt shock",
    "mito": "DNA damage by mitomycin C",
    "diamide": "Diamide over time",
    "oxidative": "Diamide, paraquat and hydrogen peroxide",
    "glc_mal": "Malate added to growth on glucose",
    "mal_glc": "Glucose added to growth on malate",
}
# Switches in RNA are left unsigned: the table does not say which way their ligand turns them.
SIGNS = {
    **dict.fromkeys(["sigma factor", "activation", "transcription activation"], 1),
    **dict.fromkeys(["positive regulation", "indirect positive regulation"], 1),
    **dict.fromkeys(["antitermination", "anti-termination", "processive antitermination"], 1),
    **dict.fromkeys(["transcription antitermination", "transcriptional antitermination"], 1),
    **dict.fromkeys(["repression", "transcription repression", "negative regulation"], -1),
    **dict.fromkeys(["auto-repression", "autorepression", "negative autoregulation"], -1),
    **dict.fromkeys(["anti-activation", "mRNA destabilization"], -1),
}
PHASES = {
    "exp": "exponential",
    "tran": "transition",
    "stat": "stationary",
    "spor": "sporulating",
    "germ": "germinating",
    "swarm": "swarming",
}


def files(data: Path) -> dict[str, pd.DataFrame | str]:
    expression, genes, samples, network = stored_tables(
        data, "bsub", "log_tpm", "gene_table", "sample_table", "trn"
    )
    samples["experiment"] = samples["experiment"].replace(MERGED)
    network = network[network["gene_id"].isin(genes.index)].sort_values("regulator")
    return {
        "expression.tsv.gz": expression.round(3).rename_axis("gene"),
        "genes.tsv": gene_table(genes),
        "samples.tsv": sample_table(samples),
        "experiments.tsv": experiment_table(samples),
        **regulon_files(network.assign(sign=network["effect"].map(SIGNS))),
    }


def gene_table(genes: pd.DataFrame) -> pd.DataFrame:
    def link_text(link: re.Match[str]) -> str:
        label = link[1].rpartition("|")[2]
        return "another protein" if re.fullmatch(r"[\dA-F]{40}", label) else label

    products = genes["gene_product"].fillna("").str.replace(r"\[\[(.*?)\]\]", link_text, regex=True)
    table = {
        "symbol": genes["gene_name"].mask(genes["gene_name"].str.contains(" "), ""),
        "aliases": genes.index.str.replace("BSU_", "BSU"),
        "description": products.str.replace(r"<.*?>", "", regex=True).str.split().str.join(" "),
        "operon": genes["operon"].str.replace("->", "–"),
    }
    return pd.DataFrame(table).fillna("").rename_axis("gene")


def sample_table(samples: pd.DataFrame) -> pd.DataFrame:
    def amounts(column: str, unit: str = "") -> pd.Series:
        return samples[column].map(lambda value: f"{value:g}{unit}", na_action="ignore")

    dose = " (" + amounts("supplement_conc") + " " + samples["supplement_units"] + ")"
    columns = {
        "Medium": samples["media"],
        "Supplement": samples["supplement"] + dose,
        "Temperature": amounts("temp", " °C"),
        "Time": amounts("time_min", " min"),
        "Phase": samples["phase"].map(PHASES),
        "Label": samples["x_label"].astype(str).replace("Fermentaion", "Fermentation"),
        "OD600": amounts("OD600"),
        "Control condition": samples["control"],
    }
    table = pd.DataFrame(columns).fillna("")
    # A label that is a bare number only repeats the time.
    table["Label"] = table["Label"].mask(table["Label"].str.fullmatch(r"\d+|None"), "")
    return samples[["experiment", "condition"]].join(table).rename_axis("sample")


def experiment_table(samples: pd.DataFrame) -> pd.DataFrame:
    descriptions = samples.groupby("experiment")["experiment_description"].first()
    table = pd.DataFrame({"accession": "GSE27219", "name": pd.Series(EXPERIMENTS)})
    table = table.assign(description=descriptions.str.split().str.join(" "), url=PAPER)
    return table.rename_axis("experiment")
