"""From spaCy docs to the readings that each word may have, with learnt odds for each.

`finder.py` shows the steps in order.
"""
