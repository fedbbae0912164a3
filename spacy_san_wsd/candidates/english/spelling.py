"""From a word as it is written to the lemmas that it may stand for."""

import re
from collections.abc import Iterator

from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, NOUN, VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus

LONGEST_WORD = 40  # No other spellings are tried for a longer token, which keeps the cost linear.

# How a word relates to its lemma.
INFLECTIONS = ("same", "-s", "-ed", "-ing", "-er", "irregular")
SAME, PLURAL, PAST, GERUND, COMPARED, IRREGULAR = range(len(INFLECTIONS))

# An ending, its inflection, what may have stood in its place, and the parts of speech.
_ENDINGS = (
    ("s", PLURAL, ("",), (NOUN, VERB)),
    ("es", PLURAL, ("",), (NOUN, VERB)),
    ("ies", PLURAL, ("y",), (NOUN, VERB)),
    ("men", PLURAL, ("man",), (NOUN,)),
    ("ed", PAST, ("e", ""), (VERB,)),
    ("ied", PAST, ("y",), (VERB,)),
    ("cked", PAST, ("c",), (VERB,)),
    ("ing", GERUND, ("e", ""), (VERB,)),
    ("ying", GERUND, ("ie",), (VERB,)),
    ("cking", GERUND, ("c",), (VERB,)),
    ("er", COMPARED, ("e", ""), (ADJ,)),
    ("est", COMPARED, ("e", ""), (ADJ,)),
    ("ier", COMPARED, ("y",), (ADJ,)),
    ("iest", COMPARED, ("y",), (ADJ,)),
)
_BY_LAST_LETTER = {
    rule[0][-1]: [r for r in _ENDINGS if r[0][-1] == rule[0][-1]] for rule in _ENDINGS
}
# One syllable that would double its last letter before an ending: "hoping" is not from "hop".
_DOUBLING = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")


def analyses(thesaurus: Thesaurus, word: str) -> list[tuple[int, int]]:
    """Each entry that a normalised word is a form of, with its inflection."""
    known, found = thesaurus.entries.by_lemma, {}
    for by_lemma, irregular in zip(known, thesaurus.inflections.by_form, strict=True):
        if word in by_lemma:
            found[by_lemma[word]] = SAME
        for lemma in irregular.get(word, ()):
            if lemma in by_lemma:
                found.setdefault(by_lemma[lemma], IRREGULAR)
    for lemma, inflection, parts in _detached(word):
        for pos in parts:
            # WordNet lists "seed" as a form of itself, so that it is not taken for one of "see".
            if lemma in known[pos] and word not in thesaurus.inflections.by_form[pos].get(word, ()):
                found[known[pos][lemma]] = inflection
    return list(found.items())


def _detached(word: str) -> Iterator[tuple[str, int, tuple[int, ...]]]:
    """
    >>> [lemma for lemma, _, _ in _detached("blogged")]
    ['blogge', 'blogg', 'blog']
    """
    for ending, inflection, replacements, parts in _BY_LAST_LETTER.get(word[-1:], ()):
        if word.endswith(ending) and len(stem := word[: -len(ending)]) > (replacements[0] != "ie"):
            if inflection == PLURAL and (
                word.endswith("ss") or (ending == "es" and not stem.endswith(_TAKES_ES))
            ):
                continue
            for replacement in replacements:
                if replacement or inflection == PLURAL or not _DOUBLING.fullmatch(stem):
                    yield stem + replacement, inflection, parts
            if ending != "s" and "" in replacements and stem[-1] == stem[-2]:
                yield stem[:-1], inflection, parts


_BRITISH = re.compile(
    r"our(?<=\w{5})|re(?<=\w[bcgtv]re)(?=s?$)|is(?<=\w{5})(?=[ei]|ation|abl)|ys(?=[ei])|enc(?=e)"
    r"|ogue|mme(?=s?$)|ll(?<=\w{6})(?=ed|ing|er|or|ous)|ae|oe(?=\w\w)"
)
_AMERICAN = {
    "our": "or",
    "re": "er",
    "is": "iz",
    "ys": "yz",
    "enc": "ens",
    "ogue": "og",
    "mme": "m",
    "ll": "l",
    "ae": "e",
    "oe": "e",
}


def american_spellings(word: str) -> list[str]:
    """What the word would be if it were British. Most results are no word at all."""
    if len(word) > LONGEST_WORD or not _BRITISH.search(word):
        return []
    each = [
        word[: found.start()] + _AMERICAN[found[0]] + word[found.end() :]
        for found in _BRITISH.finditer(word)
    ]
    return list(dict.fromkeys([_BRITISH.sub(lambda found: _AMERICAN[found[0]], word), *each]))
