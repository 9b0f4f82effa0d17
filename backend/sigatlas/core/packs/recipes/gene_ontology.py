"""The built-in hierarchy of GO processes, for annotations that name only the most specific term."""

import pandas as pd

from sigatlas.core.io.ontology import Concept, Ontology
from sigatlas.core.paths import fixtures_folder


def go_processes() -> Ontology:
    path = fixtures_folder() / "go" / "processes.tsv.gz"
    rows = pd.read_table(path, dtype=str, keep_default_na=False).to_numpy().tolist()
    return Ontology(
        Concept(key, name, "condition", parents=(*parents.split(),), former_keys=(*merged.split(),))
        for key, name, parents, merged in rows
    )
