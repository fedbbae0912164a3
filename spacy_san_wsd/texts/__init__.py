"""Texts of any length and layout in, rows of senses out. The command line and Spark share this."""
