"""The default network: pulses spread ahead of time, and several kinds of evidence mixed."""

from spacy_san_wsd.methods.san.settings import San, SanEncoder, SanWordnet

__all__ = ["San", "SanEncoder", "SanWordnet"]
