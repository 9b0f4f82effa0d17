"""Rebuilds the generated files of the built-in packs from their public sources."""
