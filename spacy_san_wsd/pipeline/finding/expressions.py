"""Runs of words that spell an entry, whatever their hyphens and inflection."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy_san_wsd.pipeline.finding.forms import ANY_POS
from spacy_san_wsd.pipeline.finding.lexicon import Lexicon
from spacy_san_wsd.pipeline.finding.words import Words
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, POS_NAMES

# Where spaCy may split a lemma with no space or hyphen: cat|'s, and|/|or, 5|g.
_INNER_SPLIT = re.compile(r"(?<=\w)(?=['/&+#])|(?<=[/&+.])(?=.)|(?<=\d)(?=[a-z])")


class Match(NamedTuple):
    start: int
    end: int
    entries: list[tuple[int, int]]  # (part of speech, entry)


class Expressions:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._pos = lexicon.thesaurus.entries.pos.data
        # A key has an underscore for each space or hyphen. One with no entries starts a longer key.
        self._entries: dict[str, tuple[int, ...]] = {}
        for by_lemma in lexicon.by_lemma:
            for lemma, entry in by_lemma.items():
                if not lemma.isalpha():
                    self._add(lemma.replace("-", "_"), entry)

    def _add(self, key: str, entry: int) -> None:
        self._entries[key] = (*self._entries.get(key, ()), entry)
        if not key.replace("_", "").isalpha():
            for split in _INNER_SPLIT.finditer(key):
                self._entries.setdefault(key[: split.start()], ())
        while key := key.rpartition("_")[0]:
            self._entries.setdefault(key, ())

    def entries(self, key: str, allowed: int) -> list[tuple[int, int]]:
        pairs = ((self._pos[entry], entry) for entry in self._entries.get(key, ()))
        return [(pos, entry) for pos, entry in pairs if allowed >> pos & 1]

    def matches(self, words: Words) -> Iterator[Match]:
        """Every run within one sentence that spells an entry. They may overlap."""
        known, spaced = self._entries, words.spaced
        # Most words fail this quick look at the next one.
        starts = {
            word: None
            for word, (form, following) in enumerate(pairwise(words.forms))
            for first, _ in form.spellings
            if first in known
            for second, _ in following.spellings
            if f"{first}_{second}" in known
            or (not spaced[word] and (second == "-" or first + second in known))
        }
        for start in starts:
            yield from self._matches_from(words, start)

    def _matches_from(self, words: Words, start: int) -> Iterator[Match]:
        end = words.sentence_around(start)[1]
        keys, word = list(words.forms[start].spellings), start + 1
        while keys and word < end:
            gap = "_" if words.spaced[word - 1] else ""
            if word + 1 < end and words.is_joined(word):
                gap, word = "_", word + 1
            keys = [
                (key, allowed & also_allowed)
                for prefix, allowed in keys
                for spelling, also_allowed in words.forms[word].spellings
                if (key := f"{prefix}{gap}{spelling}") in self._entries
            ]
            word += 1
            if found := [pair for key, allowed in keys for pair in self.entries(key, allowed)]:
                yield Match(start, word, list(dict.fromkeys(found)))

    def closed_up(self, words: Words) -> Iterator[Match]:
        """Pairs that the thesaurus writes as one word: "co-operate", "sound track"."""
        forms = words.forms
        pairs = (
            [
                (word - 1, word + 1, ANY_POS)
                for word, form in enumerate(forms)
                if form.word == "-" and words.is_joined(word)
            ]
            + [
                (word - 1, word, ANY_POS)
                for word in sorted(words.line_starts)
                if 0 < word < len(forms) and forms[word - 1].word.endswith("-")
            ]
            + [
                (word, word + 1, 1 << NOUN)
                for word, role in enumerate(words.roles)
                if role == "compound"
                and words.heads[word] == word + 1
                and not forms[word + 1].has_capital
            ]
        )
        for first, last, allowed in pairs:
            entries = [
                (pos, entry)
                for pos in range(len(POS_NAMES))
                if allowed >> pos & 1 and forms[first].is_word and forms[last].is_word
                for entry in self._lexicon.entries(
                    forms[first].word.rstrip("-") + forms[last].word, pos
                )
            ]
            if entries and last < words.sentence_around(first)[1]:
                yield Match(first, last + 1, entries)
