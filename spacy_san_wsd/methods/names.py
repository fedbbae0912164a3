"""The methods by name. Each is imported only when it is asked for."""

from pkgutil import resolve_name

from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.protocol import Method

DEFAULT_METHOD = "san"

METHODS = {
    "san": "san:San",
    "san_wordnet": "san:SanWordnet",
    "san_encoder": "san:SanEncoder",
    "san_paper": "san_paper:SanPaper",
    "san_glosses": "san_paper:SanGlosses",
    "veronis_ide": "san_paper:VeronisIde",
    "pagerank": "san_paper:PageRank",
    "irad": "irad:Irad",
    "irad_paper": "irad:IradPaper",
    "first_sense": "baselines:FirstSense",
    "random": "baselines:Random",
}


def method_named(name: str) -> Method:
    check_choice("method", name, METHODS)
    return resolve_name(f"spacy_san_wsd.methods.{METHODS[name]}")()
