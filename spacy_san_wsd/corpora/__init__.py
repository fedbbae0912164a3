"""Readers for sense-labelled text."""
