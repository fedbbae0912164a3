"""Word sense disambiguation for spaCy, by spreading activation over WordNet.

Every spaCy `Language` in the environment imports this file, so it must stay light.
"""

__version__ = "0.1.0"
