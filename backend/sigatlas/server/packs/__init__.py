"""Installing, listing, exporting and removing packs."""
