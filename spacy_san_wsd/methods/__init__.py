"""Targets in, a score for each candidate out."""
