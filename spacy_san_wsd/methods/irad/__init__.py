"""The weighted-hypernym scorer of Fragos, Maistros and Skourlas.

Section and equation numbers in this folder are that paper's.
"""

from spacy_san_wsd.methods.irad.mixed import Irad
from spacy_san_wsd.methods.irad.paper import IradPaper

__all__ = ["Irad", "IradPaper"]
