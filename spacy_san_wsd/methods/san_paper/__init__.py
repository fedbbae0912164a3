"""The systems of Tsatsaronis, Vazirgiannis and Androutsopoulos (2007), as published.

Section and equation numbers in this folder are that paper's.
"""

from spacy_san_wsd.methods.san_paper.pagerank import PageRank
from spacy_san_wsd.methods.san_paper.settings import SanGlosses, SanPaper, VeronisIde

__all__ = ["PageRank", "SanGlosses", "SanPaper", "VeronisIde"]
