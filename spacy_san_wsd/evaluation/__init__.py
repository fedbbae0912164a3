"""Scores, intervals, tables and plots."""
