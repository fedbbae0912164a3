"""Universal Dependencies tags and labels, as those of spaCy's English models."""

_PENN_TAGS = {
    "NOUN": "NN",
    "PROPN": "NNP",
    "VERB": "VB",
    "AUX": "VB",
    "ADJ": "JJ",
    "ADV": "RB",
    "ADP": "IN",
    "SCONJ": "IN",
    "CCONJ": "CC",
    "DET": "DT",
    "PRON": "PRP",
    "PART": "TO",
    "NUM": "CD",
    "PUNCT": ".",
    "INTJ": "UH",
}
# A tag's inflected forms, each with the features that mark it. The first that fits wins.
_INFLECTED = {
    "NN": [("Number=Plur", "NNS")],
    "NNP": [("Number=Plur", "NNPS")],
    "VB": [
        ("VerbType=Mod", "MD"),
        ("Tense=Past VerbForm=Part", "VBN"),
        ("Tense=Past", "VBD"),
        ("VerbForm=Part", "VBG"),
        ("VerbForm=Ger", "VBG"),
        ("Number=Sing Person=3", "VBZ"),
        ("Tense=Pres", "VBP"),
    ],
    "JJ": [("Degree=Cmp", "JJR"), ("Degree=Sup", "JJS")],
    "RB": [("Degree=Cmp", "RBR"), ("Degree=Sup", "RBS")],
    "PRP": [("Poss=Yes", "PRP$")],
}
# With no features, a word that differs from its lemma is inflected, and its ending says how.
_ENDINGS = {
    "NN": [("", "NNS")],
    "VB": [("ing", "VBG"), ("s", "VBZ"), ("n", "VBN"), ("", "VBD")],
    "JJ": [("st", "JJS"), ("", "JJR")],
    "RB": [("st", "RBS"), ("", "RBR")],
}
_MODALS = ("can", "ca", "could", "may", "might", "must", "shall", "should", "will", "wo", "would")
_LABELS = {
    "root": "ROOT",
    "aux:pass": "auxpass",
    "nsubj:pass": "nsubjpass",
    "obj": "dobj",
    "iobj": "dative",
    "obl": "pobj",
    "compound:prt": "prt",
    "nmod:poss": "poss",
    "acl:relcl": "relcl",
    "flat": "compound",
    **{f"{a}:{b}": "npadvmod" for a in ("obl", "nmod") for b in ("tmod", "npmod", "unmarked")},
}


def penn_tag(pos: str, features: str, word: str, lemma: str) -> str:
    """The Penn Treebank's tag for a universal one, or nothing if there is none.

    >>> penn_tag("VERB", "Tense=Past", "fell", ""), penn_tag("VERB", "", "fell", "fall")
    ('VBD', 'VBD')
    """
    tag = _PENN_TAGS.get(pos, "")
    if pos == "AUX" and word in _MODALS:
        return "MD"
    if pos == "PART" and word != "to":
        return "POS" if word in ("'s", "'") else "RB"
    given = set(features.split("|"))
    options = [
        inflected for marks, inflected in _INFLECTED.get(tag, ()) if given >= {*marks.split()}
    ]
    if not features and lemma and lemma != word:
        options = [inflected for end, inflected in _ENDINGS.get(tag, ()) if word.endswith(end)]
    return options[0] if options else tag


def dependency_label(label: str) -> str:
    """spaCy's own labels stay as they are."""
    kind = label.partition(":")[0]
    return _LABELS.get(label) or _LABELS.get(kind, kind)
