"""The `sigatlas` command: one module a subcommand, each importing what it needs when run."""
