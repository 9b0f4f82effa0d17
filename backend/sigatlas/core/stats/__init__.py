"""Statistics that know nothing about signatures."""
