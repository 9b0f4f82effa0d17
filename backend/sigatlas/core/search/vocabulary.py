"""The built-in concepts of growth conditions."""

from functools import cache
from pathlib import Path

from sigatlas.core.io.obo import read_ontology
from sigatlas.core.io.ontology import Ontology


@cache
def microbial_conditions() -> Ontology:
    """The small vocabulary that annotations are matched against."""
    return read_ontology(Path(__file__).with_name("conditions.obo"))
