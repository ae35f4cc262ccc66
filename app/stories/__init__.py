"""Sequences of steps for the player to show."""
