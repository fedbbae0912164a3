"""The kinds of evidence. Each file is one unit that `without` can switch off."""
