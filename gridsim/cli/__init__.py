"""The `gridsim` command: one thin module a subcommand."""
