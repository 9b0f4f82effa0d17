"""Speed and memory, each beside a baseline from the same run. `make bench` runs them."""
