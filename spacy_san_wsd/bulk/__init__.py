"""Users' files in, senses out, over texts of any length. The command line and Spark share this."""
