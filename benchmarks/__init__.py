"""Time and memory, as ratios to spaCy's own cost in the same run."""
