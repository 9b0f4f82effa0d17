"""Organisms, the names of their genes, and gene sets."""
