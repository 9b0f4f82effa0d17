"""how often the short list leads with the program that a treatment is known to act on."""

import pandas as pd

import sigatlas
from tests.support.known_causes import CASES, hits, regulator_lists, repeats, short_lists


def main() -> None:
    if not CASES.is_file():
        print("  skipped: the cases (../shared/cases) are absent")
        return
    model, cases = sigatlas.load_pack("ecoli").model(), pd.read_csv(CASES, sep="\t")
    approaches = {
        "stepwise (targets: 15, 22 and 0)": short_lists(model, cases, sigatlas.Selection()),
        "signed regulons alone": regulator_lists(model, cases),
        "the paper's list": short_lists(model, cases, sigatlas.Selection("pareto")),
    }
    for name, lists in approaches.items():
        print(
            f"  {name}: of {len(cases)}, first in {hits(lists, cases, 1)}, in the first three in "
            f"{hits(lists, cases, 3)}, a name repeated in {repeats(lists)}"
        )
