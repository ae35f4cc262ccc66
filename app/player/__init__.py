"""The step player: its payload, script and styles."""
