"""`san-wsd annotate`: inputs become records, workers annotate them, and a format writes them."""
