"""Immutable arrays, and how they are kept on disk."""
