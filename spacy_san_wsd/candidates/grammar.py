"""Which words are content words, and which parts of speech each may have."""

from spacy_san_wsd.candidates.lexicon import PosFits
from spacy_san_wsd.candidates.words import ARGUMENT_DEPS, MODIFIER_DEPS, Words
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, ADV, NOUN, VERB

_DEP_CLASSES = {
    **dict.fromkeys(MODIFIER_DEPS, "modifier"),
    **dict.fromkeys(ARGUMENT_DEPS, "argument"),
    **dict.fromkeys(["acomp", "oprd"], "predicate"),
    **dict.fromkeys(["advmod", "npadvmod"], "adverbial"),
    "nummod": "modifier",
    **dict.fromkeys(["ROOT", "xcomp", "ccomp", "relcl"], "main"),
}

# The tag's own part of speech and its neighbours, by tag and dependency label. A fit is about the
# log of how much less often SemCor has that part of speech there than the counts suggest.
_NOUN: dict[str, PosFits] = {
    "": ((NOUN, 0), (ADJ, -2.0), (VERB, -4.0)),
    "argument": ((NOUN, 0), (ADJ, -3.5), (ADV, -4.0)),
    "modifier": ((NOUN, 0), (ADJ, -0.3)),
    "adverbial": ((NOUN, 0), (ADV, -0.5), (ADJ, -1.0)),
}
_VERB: dict[str, PosFits] = {
    "": ((VERB, 0), (NOUN, -3.5)),
    "main": ((VERB, 0),),
    "modifier": ((VERB, 0), (ADJ, 0), (NOUN, 0)),
    "argument": ((VERB, 0), (NOUN, 0)),
}
_PAST: dict[str, PosFits] = {"": ((VERB, 0), (ADJ, -2.5)), "main": ((VERB, 0),)}
_GERUND: PosFits = ((NOUN, 0), (VERB, -3.0), (ADJ, -2.0))
_ADJECTIVE: dict[str, PosFits] = {
    "": ((ADJ, 0), (NOUN, -1.5), (ADV, -2.0), (VERB, -3.0)),
    "argument": ((NOUN, 0), (ADJ, -0.5)),
    "modifier": ((ADJ, 0), (NOUN, -2.0), (ADV, -3.0)),
    "predicate": ((ADJ, 0), (ADV, -1.5), (NOUN, -3.0), (VERB, -3.5)),
    "adverbial": ((ADV, 0), (ADJ, -1.3)),
}
_ADVERB: dict[str, PosFits] = {
    "": ((ADV, 0), (ADJ, -1.1), (NOUN, -1.5)),
    "adverbial": ((ADV, 0), (ADJ, -1.8), (NOUN, -3.0)),
}
_PRESENT_PARTICIPLE: dict[str, PosFits] = {
    "": ((VERB, 0), (NOUN, -0.5), (ADJ, -0.5)),
    "main": ((VERB, 0), (ADJ, -1.0), (NOUN, -2.5)),
    "modifier": ((ADJ, 0), (NOUN, -1.5), (VERB, -5.0)),
}
_PAST_PARTICIPLE: dict[str, PosFits] = {
    "": ((VERB, 0), (ADJ, -0.4)),
    "modifier": ((ADJ, 0), (VERB, -5.0)),
    "predicate": ((ADJ, 0), (VERB, -3.0)),
}
_NUMBER: dict[str, PosFits] = {"": ((NOUN, 0), (ADJ, -1.0)), "modifier": ((ADJ, 0), (NOUN, -3.0))}
_POS_FITS = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS", "FW", "XX"], _NOUN),
    **dict.fromkeys(["VB", "VBP", "VBZ"], _VERB),
    **dict.fromkeys(["JJ", "JJR", "JJS"], _ADJECTIVE),
    **dict.fromkeys(["RB", "RBR", "RBS"], _ADVERB),
    "VBD": _PAST,
    "VBG": _PRESENT_PARTICIPLE,
    "VBN": _PAST_PARTICIPLE,
    "CD": _NUMBER,
}
CONTENT_TAGS = frozenset(_POS_FITS)

BE = frozenset(["be", "am", "is", "are", "was", "were", "been", "being"])
_HAVE = frozenset(["have", "has", "had", "having"])
_DO = frozenset(["do", "does", "did"])
# Each verb that can be an auxiliary, and the tags of the verbs that it then goes with.
AUXILIARIES = {
    **dict.fromkeys(BE, ("VBG", "VBN")),
    **dict.fromkeys(_HAVE, ("VBN", "VBD")),
    **dict.fromkeys(_DO, ("VB", "VBP")),
    **dict.fromkeys(["get", "gets", "got", "gotten", "getting"], ("VBN",)),
}
# Taggers call these nouns, adjectives or adverbs, and many have an entry by accident.
_GRAMMAR_WORDS = frozenset(
    """
    an the and or nor but if of to at as is was were are be been am me he she it its we us you they
    him her his them their our your my who whom this that these those not n't nt 's ca wo ll ve
    something anything nothing everything someone anyone everyone somebody anybody nobody everybody
    """.split()  # noqa: SIM905
)
_PREFIXES = frozenset(
    "anti bi co de ex inter mid mini multi neo non post pre pro re semi sub un".split()  # noqa: SIM905
)
_CLOCK_SUFFIXES = frozenset(["am", "pm", "a.m.", "p.m."])
_JUDGED_BY_NEIGHBOURS = frozenset([*AUXILIARIES, *_PREFIXES, *_CLOCK_SUFFIXES])
_NOUN_PHRASE_TAGS = frozenset(["DT", "PRP", "PRP$", "EX", "JJ", "NN", "NNS", "NNP", "NNPS", "POS"])
_LOOK_AHEAD = 8


def pos_fits(words: Words, word: int) -> PosFits:
    tag, dep = words.forms[word].tag, words.deps[word]
    if dep == "conj" and tag[0] != "V":
        dep = words.deps[words.heads[word]]
    elif not dep and words.is_modifier(word) and words.tag(word - 1) in ("DT", "PRP$", "JJ", "IN"):
        dep = "amod"
    if tag == "VBN" and _follows_have(words, word):
        return _VERB["main"]
    if tag == "NN" and words.forms[word].word.endswith("ing"):
        return _GERUND
    by_dep = _POS_FITS[tag]
    return by_dep.get(_DEP_CLASSES.get(dep, "")) or by_dep[""]


def why_not_content(words: Words, word: int) -> str:
    """Empty for a content word."""
    form = words.forms[word]
    if not form.is_word:
        return "It is a figure, a single letter, a symbol or an address, not a word."
    if form.tag == "MD" or (form.word in AUXILIARIES and _is_auxiliary(words, word)):
        return "It is an auxiliary verb here."
    if form.tag not in CONTENT_TAGS or words.deps[word] == "prt":
        return "It is a function word here."
    if form.word in _GRAMMAR_WORDS and form.tag[0] != "V" and not _is_acronym(words, word):
        return "It is a function word."
    if form.word in _CLOCK_SUFFIXES and form.tag[0] != "V" and words.tag(word - 1) == "CD":
        return "It is part of a time of day."
    if form.word in _PREFIXES and words.is_joined(word + 1):
        return "It is a prefix here."
    return ""


def dep_is_enough(words: Words, word: int) -> bool:
    """Whether the two functions above say the same of this form wherever it has this label."""
    form = words.forms[word]
    depends_on_neighbours = form.tag == "VBN" or form.word in _JUDGED_BY_NEIGHBOURS
    return not depends_on_neighbours and words.deps[word] not in ("", "conj")


def _is_acronym(words: Words, word: int) -> bool:
    form = words.forms[word]
    return form.tag == "NNP" and form.text.isupper() and word not in words.uncased


def _is_auxiliary(words: Words, word: int) -> bool:
    """The parse says so. Without one, the verb that it goes with follows in the same clause."""
    forms = words.forms
    if forms[word].tag[0] != "V":
        return False
    following = [form.tag for form in forms[word + 1 : word + 1 + _LOOK_AHEAD]]
    following = [tag for tag in following if not tag.startswith("RB")] + ["."]
    if forms[word].word in _HAVE | _DO and _stands_alone(words, word, following):
        return True
    if words.deps[word]:
        return words.deps[word] in ("aux", "auxpass") and words.tag(words.heads[word])[0] == "V"
    if words.tag(word - 1) in (".", "``", "WRB", "WP"):
        # In a question the subject comes between.
        following = [tag for tag in following if tag not in _NOUN_PHRASE_TAGS]
    return following[0] in AUXILIARIES[forms[word].word]


def _stands_alone(words: Words, word: int, following: list[str]) -> bool:
    """Have or do whose verb is left out: "Yes, I do", "He hasn't", "did she?"."""
    if following[:2] == ["PRP", "."] and words.tag(word - 1) == ",":
        return True
    has_subject = words.tag(word - 1) == "PRP" and words.tag(word) in ("VBP", "VBZ", "VBD")
    return has_subject and following[0] in (".", ",") and words.deps[word] in ("ROOT", "conj")


def _follows_have(words: Words, word: int) -> bool:
    for before in range(word - 1, max(word - 4, -1), -1):
        if words.forms[before].tag not in ("RB", "PRP"):
            return words.forms[before].word in _HAVE
    return False
