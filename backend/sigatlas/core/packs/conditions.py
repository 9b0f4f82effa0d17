"""Short descriptions of samples and groups, made from their annotations."""

import re
from collections.abc import Mapping

import pandas as pd

MOST_FACTORS_IN_A_LABEL = 2

_ISOLATE_CODE = re.compile(r"^(.*?)(\.\d+){3}\b")
_GENE = re.compile(r"(?<![A-Za-z])[a-z]{3}[A-Z](?![A-Za-z])")


def summarise_samples(factors: pd.DataFrame) -> pd.Series:
    """Describe each sample by the first factor and by wherever it departs from the usual.

    `factors` is sample by factor, most telling first, with "" where a sample has no value.
    """
    usual = {name: values.mode().iloc[0] for name, values in factors.iloc[:, 1:].items()}
    summaries = [
        ", ".join(
            phrase(name, value) for name, value in row.items() if value != usual.get(name, "")
        )
        for row in factors.to_dict("index").values()
    ]
    return pd.Series(summaries, index=factors.index, dtype=str)


def label_groups(
    factors: pd.DataFrame, control: list[str], treatment: list[str]
) -> tuple[str, str] | None:
    """Name two groups by the factors that are constant in each and differ between them."""
    sides = factors.loc[control], factors.loc[treatment]
    telling = [
        name
        for name in factors.columns
        if all(side[name].nunique() == 1 for side in sides)
        and sides[0][name].iloc[0] != sides[1][name].iloc[0]
    ][:MOST_FACTORS_IN_A_LABEL]
    if not telling:
        return None
    first, second = (", ".join(phrase(n, side[n].iloc[0]) for n in telling) for side in sides)
    return first, second


def without_isolate_codes(annotations: Mapping[str, str]) -> dict[str, str]:
    """An evolved isolate's lineage, flask and clone numbers mean nothing outside its lab.

    >>> without_isolate_codes({"Genotype": "FPS ptsI.3.1.0", "Evolved": "Endpoint"})["Genotype"]
    'evolved ptsI strain'
    """
    answers = {value.casefold() for name, value in annotations.items() if "evolv" in name.lower()}
    if answers <= {"", "no", "false"}:
        return dict(annotations)
    return {
        name: _ISOLATE_CODE.sub(
            lambda code: " ".join(["evolved", *_GENE.findall(code[1]), "strain"]), value
        )
        for name, value in annotations.items()
    }


def phrase(factor: object, value: str) -> str:
    if not value:
        return f"no {str(factor).lower()}"
    # A bare number means nothing without its factor, as in "pH 5.5".
    return f"{factor} {value}" if value.replace(".", "").isdigit() else value
