"""Small result tables whose counts can be told by eye."""

UP = ["fepA", "entC", "entE", "cirA", "fiu", "fes", "tonB"]
DOWN = ["sodB", "ftnA", "bfr"]
UNCHANGED = ["thrA", "thrB", "rpoB", "gyrA", "recA", "dnaK", "lacZ", "araC", "trpA", "hisG"]


def _rows(changes):
    """The `changes` of UP, DOWN and UNCHANGED, and a p for each."""
    groups = zip((UP, DOWN, UNCHANGED), changes, (0.001, 0.02, 0.6), strict=True)
    return [
        (gene, round(change * (1 + place / 50), 3), p)
        for genes, change, p in groups
        for place, gene in enumerate(genes)
    ]


def with_an_odd_column():
    """By `log2FoldChange`, 7 are up and 3 down. By `mine`, it is the reverse."""
    rows = [f"{gene},{change},{p},{p},{-change}" for gene, change, p in _rows((2.5, -1.5, 0.1))]
    return "\n".join(["gene,log2FoldChange,pvalue,padj,mine", *rows])


def with_two_comparisons():
    """In `iron`, 7 are up and 3 down. In `heat`, it is the reverse."""
    rows = [f"{gene},{change},{p},{-change},{p}" for gene, change, p in _rows((2.5, -1.5, 0.1))]
    return "\n".join(["gene,iron_log2FC,iron_padj,heat_log2FC,heat_padj", *rows])
