"""Plain words for the names and numbers in an explanation."""

import re
from textwrap import shorten

MEANING_LENGTH = 90

# Causes other than a single word of the text.
USUAL = "how usual the sense is"
FORM = "the word's form and part of speech"
GRAMMAR = "the grammar around the word"
OWN_WORDS = "the expression's own words"
OTHER_USES = "the word's other uses in the text"
OWN_ACTIVATION = "activation from the word itself"
LISTED_FIRST = "the thesaurus's order"
OTHER_WORDS = "the other words"
REST = "everything else"

_PARTS = {
    "form": FORM,
    "counts": "how often labelled text has the sense",
    "sense counts": "how often labelled text has the sense",
    "ratings": "how common the usage notes rate it",
    "prominence": "how central it is in the thesaurus",
    "capitals": "the word's capitals",
    "sentence": "links with the sentence",
    "document": "links with the whole text",
    "neighbours": "nearness to the words on either side",
    "collocations": "the words and grammar next to it",
    "topics": "the topics that it is used in",
    "definitions": "likeness of its definition to the text",
    "usual_context": "likeness of its usual context to the text",
    "clues": "clue words",
    "projection": "likeness to its labelled uses",
    "encoder": "the text encoder's reading",
    "usage": "what you taught it",
    "literal": "how well its first word fits by itself",
    "repeats": OTHER_USES,
    "coarse_group": "how well the senses close to it fit",
    "own activation": OWN_ACTIVATION,
    "listed first": LISTED_FIRST,
    "random draw": "a random draw",
    "method": "the method's score",
}
# What remains of these parts, once the context words have had their credit, is one cause.
_CAUSES = {
    **dict.fromkeys(("counts", "sense counts", "ratings", "prominence", "definitions"), USUAL),
    "collocations": GRAMMAR,
}
_RELATIONS = {
    "hypernym": "is a kind of",
    "hyponym": "has the kind",
    "instance_hypernym": "is an instance of",
    "instance_hyponym": "has the instance",
    "holo_member": "is a member of",
    "mero_member": "has the member",
    "holo_part": "is part of",
    "mero_part": "has the part",
    "holo_substance": "goes into",
    "mero_substance": "is made of",
    "domain_topic": "belongs to the field",
    "has_domain_topic": "is the field of",
    "domain_region": "is used in",
    "has_domain_region": "is the region of",
    "exemplifies": "is marked as",
    "is_exemplified_by": "marks",
    "pertainym": "pertains to",
    "has_pertainym": "is the root of",
    "participle": "is a participle of",
    "has_participle": "has the participle",
    "antonym": "is the opposite of",
    "derivation": "shares a root with",
    "attribute": "goes with",
    "similar": "is similar to",
    "verb_group": "is close to",
    "also": "is related to",
    "gloss_mentions": "is described with",
    "in_gloss_of": "helps to describe",
    "gloss_word": "is linked by a definition to",
    "competing_sense": "competes with",
}


def part_label(name: str) -> str:
    """
    >>> part_label("clues"), part_label("my_own_group")
    ('clue words', 'my own group')
    """
    return _PARTS.get(name, name.replace("_", " "))


def cause_label(name: str) -> str:
    return _CAUSES.get(name) or part_label(name)


def relation_label(name: str) -> str:
    return _RELATIONS.get(name, name.replace("_", " "))


def meaning(definition: str) -> str:
    """The start of a definition.

    >>> meaning("(law) a right or legal share; a financial involvement")
    'a right or legal share'
    """
    first = re.sub(r"^\([^()]*\)\s+", "", definition).partition(";")[0].strip() or definition
    if len(first) > MEANING_LENGTH:
        first = re.sub(r"\s+\([^()]*\)", "", first)
    return shorten(first, MEANING_LENGTH, placeholder="…", break_on_hyphens=False)


def percent(score: float) -> str:
    """Only what is certain shows as 0% or 100%.

    >>> [percent(score) for score in (0, 0.001, 0.5246, 0.999, 1)]
    ['0%', '<1%', '52%', '>99%', '100%']
    """
    text = f"{score:.0%}"
    return text if score in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(text, text)


def signed(amount: float) -> str:
    """Only nothing shows as 0.

    >>> [signed(amount) for amount in (1.234, -0.01234, 2e-9, 0)]
    ['+1.23', '-0.012', '+2e-09', '0']
    """
    return format(amount, "+.2f" if abs(amount) >= 0.1 else "+.2g") if amount else "0"


def listed(items: list[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
