"""Words, senses and typed relations as immutable arrays, and their readers."""
