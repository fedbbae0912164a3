"""A writer takes each record with what was extracted from its parts, and yields the output."""
