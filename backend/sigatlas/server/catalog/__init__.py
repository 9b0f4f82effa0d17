"""Public data: organisms, genes, compendia, models and gene sets."""
