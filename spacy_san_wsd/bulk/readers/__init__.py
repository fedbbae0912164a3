"""A reader takes one `Source` and yields its records."""
