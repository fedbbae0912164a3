"""The twelve coarse tags that the evaluation sets use, and their Penn Treebank counterparts."""

from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

TAG_NAMES = (*POS_NAMES, "PRON", "DET", "ADP", "NUM", "CONJ", "PRT", ".", "X")
TAG_OF_NAME = {name: tag for tag, name in enumerate(TAG_NAMES)}
PUNCTUATION, OTHER = TAG_OF_NAME["."], TAG_OF_NAME["X"]

_PENN_TAGS = {
    "NOUN": "NN NNS NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$",
    "DET": "DT PDT WDT EX",
    "ADP": "IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "RP TO POS",
    ".": ". , : `` '' -LRB- -RRB- HYPH NFP $ #",
}
TAG_OF_PENN = {
    penn: TAG_OF_NAME[name] for name, penn_tags in _PENN_TAGS.items() for penn in penn_tags.split()
}
