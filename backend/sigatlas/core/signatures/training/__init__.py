"""Learning gene-by-node weight matrices from a compendium."""
