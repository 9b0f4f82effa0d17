"""Packs: folders that hold an organism's genes, compendium, models and gene sets."""
