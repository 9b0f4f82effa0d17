"""Packs that are downloaded: a TOML file of pinned sources, and a module that joins them."""
