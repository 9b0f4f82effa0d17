"""A result for each gene, from a design or from another tool's table."""
