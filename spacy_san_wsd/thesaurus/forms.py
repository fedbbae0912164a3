"""Word forms: one spelling for each word, and the way from an inflected form to its entries."""

import unicodedata
from collections.abc import Iterator

from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, ADV, NOUN, VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus

_PLAIN_PUNCTUATION = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": None, "\ufeff": None}
)

# WordNet's rules of detachment, from morphy(7WN): (ending, its replacement).
_ENDINGS = {
    NOUN: (
        ("s", ""),
        ("ses", "s"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("men", "man"),
        ("ies", "y"),
    ),
    VERB: (
        ("s", ""),
        ("ies", "y"),
        ("es", ""),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ),
    ADJ: (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    ADV: (),
}
_BY_LAST_LETTER = {
    pos: {last[-1]: [rule for rule in rules if rule[0][-1] == last[-1]] for last, _ in rules}
    for pos, rules in _ENDINGS.items()
}


def normalise(text: str) -> str:
    """Lower case, no accents, straight apostrophes, and underscores between words."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_PUNCTUATION))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return text.lower().replace(" ", "_")


def base_forms(thesaurus: Thesaurus, form: str, pos: int) -> list[str]:
    """The lemmas that a normalised form may stand for, starting with itself if it is one."""
    lemmas = thesaurus.inflections.by_form[pos].get(form)
    known = thesaurus.entries.by_lemma[pos]
    found = [form] if form in known else []
    for lemma in _detached(form, pos) if lemmas is None else lemmas:
        if lemma in known and lemma not in found:
            found.append(lemma)
    return found


def _detached(form: str, pos: int) -> Iterator[str]:
    for ending, replacement in _BY_LAST_LETTER[pos].get(form[-1:], ()):
        if form.endswith(ending) and not form.endswith("ss"):
            yield form[: -len(ending)] + replacement


def entries_of(thesaurus: Thesaurus, form: str, pos: int) -> list[int]:
    known = thesaurus.entries.by_lemma[pos]
    return [known[lemma] for lemma in base_forms(thesaurus, form, pos)]


def entries_in_any_pos(thesaurus: Thesaurus, form: str) -> list[int]:
    return [entry for pos in (NOUN, VERB, ADJ, ADV) for entry in entries_of(thesaurus, form, pos)]
