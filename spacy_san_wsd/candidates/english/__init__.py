"""What is particular to English: word lists, spelling, and tags."""
