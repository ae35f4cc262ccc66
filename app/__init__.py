"""The app and the `cartstep` command: they present what `cartcore` computes."""
