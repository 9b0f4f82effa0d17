"""Comparisons and activity heatmaps of compendium samples."""
