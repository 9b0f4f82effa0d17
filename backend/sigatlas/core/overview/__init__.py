"""What the steps found for one comparison, as a short answer."""
