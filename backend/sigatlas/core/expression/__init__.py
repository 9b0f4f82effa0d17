"""Samples: reading them, normalising them and checking their quality."""
