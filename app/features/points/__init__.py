"""Move points: the map as something to change, with the tree or the forest that follows it."""
