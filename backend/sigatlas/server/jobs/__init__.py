"""Background work: its record, its queue and its runner."""
