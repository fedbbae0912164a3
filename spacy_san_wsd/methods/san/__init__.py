"""The default method. `model.py` shows it whole, and the other files are its parts."""

from spacy_san_wsd.methods.san.settings import San, SanEncoder, SanWordnet

__all__ = ["San", "SanEncoder", "SanWordnet"]
