"""Read-only REST resources over the catalog."""
