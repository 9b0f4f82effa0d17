"""Which gene sets a list or a ranking points to."""
