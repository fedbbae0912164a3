"""One reader for each format that senses come in."""
