"""Which files matter in the output folder of salmon, kallisto, STAR, RSEM or nf-core/rnaseq."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_MERGED = r"\.merged\.(gene_)?counts\.tsv|merged_gene_counts\.txt"
# Genes come before transcripts.
_PER_SAMPLE = (
    r"genes\.results",
    r"quant\.genes\.sf",
    r"ReadsPerGene\.out\.tab",
    r"quant\.sf",
    r"abundance\.tsv",
    r"isoforms\.results",
)
_ALIGNED = re.compile(r"(^|/)star_(salmon|rsem)/")
_TABLE = re.compile(r"\.(csv|tsv|txt|xlsx?|ods|gtf|gff3?)(\.gz)?$", re.IGNORECASE)
_SHEET_OR_MAPPING = re.compile(
    r"(sample.?(sheet|s\.|info|table)|metadata|design|coldata|run.?table|tx2gene|t2g)[^/]*$",
    re.IGNORECASE,
)
_BY_PRODUCT = re.compile(r"\.merged\.|abundance\.tsv|ambig_info|flenDist|_mqc\.|multiqc")


class ToolOutput(NamedTuple):
    counts: list[str]
    companions: list[str]
    """Tables that may be a sample sheet or a mapping."""


def tool_output(paths: Sequence[str]) -> ToolOutput | None:
    """Pick the files to read by their names.

    Parameters
    ----------
    paths
        Every file, with slashes between folders.

    Returns
    -------
    The files with counts and their companions, or None if no tool is recognised.

    Examples
    --------
    >>> tool_output(["wt/quant.sf", "wt/cmd_info.json", "wt/logs/salmon.log", "groups.csv"])
    ToolOutput(counts=['wt/quant.sf'], companions=['groups.csv'])
    """

    def ending_in(ending: str) -> list[str]:
        found = list(filter(re.compile(rf"({ending})(\.gz)?$").search, paths))
        # nf-core/rnaseq can count the same reads twice, with and without alignment.
        return list(filter(_ALIGNED.search, found)) or found

    counts = ending_in(_MERGED) or max(map(ending_in, _PER_SAMPLE), key=len)
    if not counts:
        return None
    top = min(path.count("/") for path in paths)
    tables = [path for path in paths if _TABLE.search(path) and path not in counts]
    companions = [
        path
        for path in tables
        if (path.count("/") == top or _SHEET_OR_MAPPING.search(path))
        and not _BY_PRODUCT.search(path.rpartition("/")[2])
    ]
    return ToolOutput(counts, companions)
