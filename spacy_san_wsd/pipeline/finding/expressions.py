"""Runs of words that spell an entry, whatever their hyphens and inflection."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_san_wsd.pipeline.finding.forms import Form
from spacy_san_wsd.pipeline.finding.lexicon import Lexicon
from spacy_san_wsd.pipeline.finding.spellings import american_spellings
from spacy_san_wsd.pipeline.finding.words import Words
from spacy_san_wsd.thesaurus.forms import base_forms
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, NOUN, POS_NAMES, VERB

# A set of parts of speech is a bit mask. A plural may stand only in a noun, and so on.
_ANY_POS = 0b1111
_POS_OF_INFLECTED_TAG = {
    **dict.fromkeys(["NNS", "NNPS"], (NOUN, VERB)),
    **dict.fromkeys(["VBD", "VBG", "VBN"], (VERB,)),
    **dict.fromkeys(["JJR", "JJS"], (ADJ,)),
    "VBZ": (VERB, NOUN),
    "NN": (NOUN,),
    "NNP": (NOUN,),
}
# Where spaCy may split a lemma with no space or hyphen: cat|'s, and|/|or.
_INNER_SPLIT = re.compile(r"(?<=\w)(?=['/&+#])|(?<=[/&+.])(?=.)")


class Match(NamedTuple):
    start: int
    end: int
    entries: list[tuple[int, int]]  # (part of speech, entry)


class Expressions:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._pos = lexicon.thesaurus.entries.pos.data
        # Keys have an underscore for each space or hyphen.
        self._entries: dict[str, tuple[int, ...]] = {}
        self._prefixes: set[str] = set()
        for by_lemma in lexicon.by_lemma:
            for lemma, entry in by_lemma.items():
                if not lemma.isalpha():
                    self._add(lemma.replace("-", "_"), entry)

    def _add(self, key: str, entry: int) -> None:
        self._entries[key] = (*self._entries.get(key, ()), entry)
        if not key.replace("_", "").isalpha():
            self._prefixes.update(key[: split.start()] for split in _INNER_SPLIT.finditer(key))
        while key := key.rpartition("_")[0]:
            self._prefixes.add(key)

    def entries(self, key: str, allowed: int = _ANY_POS) -> list[tuple[int, int]]:
        pairs = ((self._pos[entry], entry) for entry in self._entries.get(key, ()))
        return [(pos, entry) for pos, entry in pairs if allowed >> pos & 1]

    def matches(self, words: Words, start: int, end: int) -> Iterator[Match]:
        """Every run within one sentence that spells an entry. They may overlap."""
        forms, prefixes, entries = words.forms, self._prefixes, self._entries
        for form in forms[start:end]:
            if form.spellings is None:
                self._spell(form)
        for first in range(start, end - 1):
            partial = forms[first].openings
            word = first + 1
            while partial and word < end:
                gap = "_" if words.spaced[word - 1] else ""
                if forms[word].word == "-" and word + 1 < end and words.is_joined(word):
                    gap, word = "_", word + 1
                longer, found = [], []
                for prefix, allowed in partial:
                    for spelling, also_allowed in forms[word].spellings or ():
                        key = f"{prefix}{gap}{spelling}"
                        if key in entries:
                            found += self.entries(key, allowed & also_allowed)
                        if key in prefixes and allowed & also_allowed:
                            longer.append((key, allowed & also_allowed))
                partial = tuple(longer)
                word += 1
                if found:
                    yield Match(first, word, list(dict.fromkeys(found)))

    def closed_up(self, words: Words, start: int, end: int) -> Iterator[Match]:
        """Pairs that the thesaurus writes as one word: "co-operate", "sound track"."""
        forms = words.forms
        for word in range(start + 1, end):
            if forms[word].word == "-" and word + 1 < end and words.is_joined(word):
                last, allowed = word + 1, _ANY_POS
            elif words.roles[word - 1] == "compound" and words.heads[word - 1] == word:
                last, allowed = word, 0 if forms[word].has_capital else 1 << NOUN
            else:
                continue
            if not (forms[word - 1].is_word and forms[last].is_word):
                continue
            whole = forms[word - 1].word + forms[last].word
            entries = [
                (pos, entry)
                for pos in range(len(POS_NAMES))
                if allowed >> pos & 1
                for entry in self._lexicon.entries(whole, pos)
            ]
            if entries:
                yield Match(word - 1, last + 1, entries)

    def _spell(self, form: Form) -> None:
        word = form.word.replace("-", "_") if form.is_word else form.word
        spellings = {word: _ANY_POS}
        for pos in _POS_OF_INFLECTED_TAG.get(form.tag, ()):
            for base in base_forms(self._lexicon.thesaurus, word, pos):
                spellings[base] = spellings.get(base, 0) | 1 << pos
        if form.tag == "PRP$":
            spellings["one's"] = 1 << VERB
        elif word.endswith(("self", "selves")):
            spellings.setdefault("oneself", 1 << VERB)
        for spelling, allowed in list(spellings.items()):
            for american in american_spellings(spelling):
                if any(american in by_lemma for by_lemma in self._lexicon.by_lemma):
                    spellings.setdefault(american, allowed)
        form.openings = tuple(pair for pair in spellings.items() if pair[0] in self._prefixes)
        form.spellings = tuple(spellings.items())
