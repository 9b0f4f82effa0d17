"""Bringing expression values and gene names onto a compendium's terms."""
