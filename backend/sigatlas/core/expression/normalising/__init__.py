"""Making samples comparable with each other."""
