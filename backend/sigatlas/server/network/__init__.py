"""Questions about a list of genes: their network, and the signatures that hold them."""
