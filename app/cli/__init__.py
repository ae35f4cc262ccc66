"""The `cartstep` command."""
