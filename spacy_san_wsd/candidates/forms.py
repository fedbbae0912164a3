"""What can be said of a token from its text alone. Each distinct text is read once."""

import re
import unicodedata
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from spacy.strings import get_string_id

from spacy_san_wsd.candidates.english import words as english
from spacy_san_wsd.candidates.english.spelling import (
    LONGEST_WORD,
    SAME,
    american_spellings,
    analyses,
)
from spacy_san_wsd.candidates.lexicon import COMMON, Lexicon
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB

# How a word is written. "Shouted" is an ordinary word in capitals.
CASES = ("lower", "minor", "title", "upper", "shouted", "caseless")
LOWER, MINOR, TITLE, UPPER, SHOUTED, CASELESS = range(len(CASES))
WORD_CLASSES = ("open", "honorific", "prefix", *english.CLOSED_CLASS)
ANY_POS = 0b1111
LONGEST_ENTRY = 9  # In words.

_CLASS_OF = {
    **dict.fromkeys(english.PREFIXES, WORD_CLASSES.index("prefix")),
    **{
        word + end: WORD_CLASSES.index("honorific")
        for word in english.HONORIFICS
        for end in ("", ".")
    },
    **{word: WORD_CLASSES.index(word) for word in english.CLOSED_CLASS},
    **{short: WORD_CLASSES.index(verb) for short, verb in english.CONTRACTED_VERBS.items()},
}
_GRAMMAR, _MINOR = frozenset(english.GRAMMAR), frozenset(english.MINOR)
# It starts with a letter, or is like "3d" and unlike "1990s" and "21st". No address matches,
# and no initial.
_WORD = re.compile(r"(?!.\.$)(?:[^\W\d_]|\d+(?!(?:s|st|nd|rd|th)$)(?=-?[^\W\d_]))[\w'.&+#-]+")
# A word that spaCy left stuck to marks, or through them to the next word: "storm!--Nobody".
_GLUED = re.compile(
    r"[^\w@/\\]*_?([^\W\d_]{2,})(?:_?[^\w@/\\]*|[.,;:]?(?:[!?\[\]()*…—–\"]|--|\.\.|[,;:])[^@/\\]*|\.(?:[A-Z][a-z]+|\d{1,2}))"
)
_ADDRESS = re.compile(r"[^/]*(?:://|@)|www\.")


class Form(NamedTuple):
    word: str  # Normalised, and without anything that was glued to it.
    traits: tuple[int, ...]  # See `TRAITS`.
    # Three numbers for each reading: its row in the lexicon, its inflection and its lemma's hash.
    readings: tuple[int, ...]
    # How it may stand in an expression's key, each with a bit for the parts of speech it may have.
    spellings: dict[str, int]
    openings: tuple[str, ...]  # Those that start a key, each with the gap after it.


TRAITS = ("case", "word_class", "is_glued", "is_ordinary", "is_grammar", "word_hash")


def small_hash(string_id: Any) -> Any:
    """One of spaCy's ids, or an array of them, cut to fit a signed integer."""
    return string_id % 2**31


class FormReader:
    def __init__(self, knowledge: Knowledge, lexicon: Lexicon, keys: Container[str]) -> None:
        """`keys` has every expression's key, and every start of one."""
        self._thesaurus, self._keys = knowledge.thesaurus, keys
        entries = knowledge.thesaurus.entries
        self._user_terms = {entries.lemmas[entry] for entry in knowledge.user_entries}
        # A memoryview gives single items several times faster than an array does.
        self._pos, self._offsets, self._kinds = (
            entries.pos.data,
            lexicon.offsets.data,
            lexicon.kinds.data,
        )
        self._is_acronym, self._entry_of = lexicon.is_acronym.data, lexicon.entries

    def read(self, text: str) -> Form:
        if " " in text:
            text = self._head(text)
        word, is_glued = normalise(text), False
        found = self._analyses(text, word)
        if not found and not word.isalpha() and (part := _unglued(text)):
            text, word, is_glued = part, normalise(part), True
            found = self._analyses(text, word)
        readings: list[int] = []
        spellings = {word.rstrip("-").replace("-", "_") or word: ANY_POS}
        has_common = has_acronym = False
        for entry, inflection in found:
            lemma = word if inflection == SAME else self._thesaurus.entries.lemmas[entry]
            if lemma != word:
                spellings[lemma] = spellings.get(lemma, 0) | 1 << self._pos[entry]
            lemma_hash = small_hash(get_string_id(lemma))
            for reading in range(self._offsets[entry], self._offsets[entry + 1]):
                readings += (reading, inflection, lemma_hash)
                has_common |= self._kinds[reading] == COMMON
                has_acronym |= bool(self._is_acronym[reading])
        is_grammar = word in _GRAMMAR
        is_ordinary = has_common or word in _CLASS_OF or is_grammar
        case = _case(text, word, is_ordinary and not has_acronym)
        if is_grammar and case != UPPER:
            readings = []
        _add_variants(word, spellings)
        traits = (
            case,
            _CLASS_OF.get(word, 0),
            is_glued,
            is_ordinary,
            is_grammar,
            small_hash(get_string_id(word)),
        )
        openings = tuple([f"{spelling}_" for spelling in spellings if spelling in self._keys])
        return Form(word, traits, tuple(readings), spellings, openings)

    def entries(self, text: str) -> list[int]:
        return self._entry_of[list(self.read(text).readings[::3])].tolist()

    def _analyses(self, text: str, word: str) -> list[tuple[int, int]]:
        """Other spellings are tried only for a word that has no entry as it is."""
        word = english.CONTRACTED_VERBS.get(word, word) if word[:1] == "'" else word
        if not is_word(text, word) and word not in self._user_terms:
            return []
        for spelling in self._spellings(word):
            if found := analyses(self._thesaurus, spelling):
                return self._distinct(found) if len(found) > 1 else found
        return []

    def _spellings(self, word: str) -> Iterator[str]:
        yield word
        if len(word) <= LONGEST_WORD:
            yield from (word.rstrip("."), word.replace("-", "_"), *american_spellings(word))
            # It may be two words that the thesaurus writes apart: "policymaker".
            for split in range(3, len(word) - 2):
                if word[:split] in self._keys:
                    yield from (word[:split] + gap + word[split:] for gap in "_-")

    def _distinct(self, found: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """ "Axes" is from both "ax" and "axe", whose one meaning must not be split in two."""
        if len({(self._pos[entry], how) for entry, how in found}) == len(found):
            return found
        senses, synset = self._thesaurus.entries.senses, self._thesaurus.senses.synset
        meanings = {frozenset(synset[senses[pair[0]]].tolist()): pair for pair in reversed(found)}
        return [pair for pair in found if pair in meanings.values()]

    def _head(self, text: str) -> str:
        """The entry that a merged token spells, or else the longest one that has its head word."""
        words = text.split() or [text]
        # A noun phrase's head comes last, but for what a preposition adds.
        head = next(
            (n for n, word in enumerate(words[1:]) if word in english.PREPOSITIONS), len(words) - 1
        )
        for start in range(max(head - LONGEST_ENTRY, 0), head + 1):
            for stop in range(min(len(words), start + LONGEST_ENTRY), head, -1):
                part, before = " ".join(words[start:stop]), words[start - 1] if start else ""
                # "Bush" in "Laura Bush" is not the entry that it looks like.
                in_name = before.istitle() and part.istitle() and before.lower() not in _CLASS_OF
                if not in_name and analyses(self._thesaurus, normalise(part)):
                    return part
        return text


def _unglued(text: str) -> str:
    """The word in a token such as "cat.[1"."""
    if len(text) > 2 * LONGEST_WORD or _ADDRESS.match(text):
        return ""
    found = _GLUED.fullmatch(text)
    return found[1] if found else ""


def is_word(text: str, word: str) -> bool:
    if not (word.isalpha() and len(word) > 1) and not _WORD.fullmatch(word):
        return False
    # Normalising would turn ㎡, or the ² of m², into a word's letters.
    return text.isascii() or not any(c in "²³" or unicodedata.category(c) == "So" for c in text)


def _case(text: str, word: str, can_be_shouted: bool) -> int:
    if text.islower():
        return MINOR if word in _MINOR else LOWER
    if text == text.lower():
        return CASELESS
    if len(text) == 1 or not text.isupper():
        return TITLE
    return SHOUTED if can_be_shouted else UPPER


def _add_variants(word: str, spellings: dict[str, int]) -> None:
    if word in english.POSSESSIVES:
        spellings["one's"] = 1 << VERB
    elif word.endswith(("self", "selves")):
        spellings.setdefault("oneself", 1 << VERB)
    elif len(word) == 2 and word[1] == ".":  # spaCy keeps the full stop of "Take vitamin C."
        spellings[word[0]] = 1 << NOUN
    elif american_spellings(word):
        for spelling, allowed in list(spellings.items()):
            for american in american_spellings(spelling):
                spellings.setdefault(american, allowed)
    elif word.endswith("s") and len(spellings) == 1:  # The singular may be no entry by itself.
        spellings.setdefault(word[:-1], 1 << NOUN)
