"""The headings by which DESeq2, edgeR and limma results are told from samples."""

from sigatlas.core.io.headings import squeezed
from sigatlas.core.io.tables import Table

_RESULT_HEADINGS = {
    "difference": ("log2foldchange", "logfc", "log2fc", "lfc", "difference"),
    "p": ("pvalue", "pval", "p"),
    "q": ("padj", "fdr", "adjpval", "adjpvalue", "adjustedpvalue", "qvalue", "qval", "q"),
}
_OTHER_STATISTICS = ("basemean", "lfcse", "stat", "logcpm", "lr", "aveexpr", "foldchange")


def result_columns(table: Table) -> dict[str, int]:
    """Where the table has a `difference`, a `p` and a `q`, for those that it has."""
    headings = [squeezed(heading) for heading in table.header]
    found = {
        role: next((headings.index(name) for name in names if name in headings), None)
        for role, names in _RESULT_HEADINGS.items()
    }
    return {role: column for role, column in found.items() if column is not None}


def is_statistic(heading: str) -> bool:
    """Single letters are left out, because samples are called P and Q too."""
    name = squeezed(heading)
    results = (name in names for names in _RESULT_HEADINGS.values())
    return len(name) > 1 and (name in _OTHER_STATISTICS or any(results))
