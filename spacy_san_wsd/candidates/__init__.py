"""From spaCy docs to the words and expressions that can have a sense, with their candidates."""
