"""Whole panels that several stories show."""
