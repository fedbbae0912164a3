"""Runs of words that spell an entry, whatever their hyphens and inflection."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy_san_wsd.candidates.lexicon import Lexicon
from spacy_san_wsd.candidates.words import Words
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

# Where spaCy may split a lemma with no space or hyphen: cat|'s, and|/|or, 5|g.
_INNER_SPLIT = re.compile(r"(?<=\w)(?=['/&+#])|(?<=[/&+.])(?=.)|(?<=\d)(?=[a-z])")


PosEntries = list[tuple[int, int]]  # Entries, each after its part of speech.


class Match(NamedTuple):
    start: int
    end: int
    entries: PosEntries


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
        known, prefix = self._entries, key
        known[key] = (*known.get(key, ()), entry)
        while (prefix := prefix.rpartition("_")[0]) and prefix not in known:
            known[prefix] = ()
        if not key.replace("_", "").isalpha():
            for split in _INNER_SPLIT.finditer(key):
                known.setdefault(key[: split.start()], ())

    def entries(self, key: str, allowed: int) -> PosEntries:
        pos = self._pos
        return [
            (pos[entry], entry) for entry in self._entries.get(key, ()) if allowed >> pos[entry] & 1
        ]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def matches(self, words: Words) -> list[Match]:
        """Every run within one sentence that spells an entry. They may overlap."""
        known, spaced = self._entries, words.spaced
        # Most words fail this quick look at the next one.
        starts = {
            word: None
            for word, (form, following) in enumerate(pairwise(words.forms))
            for first in form.openings
            for second, _ in following.spellings
            if first + second in known
            or (not spaced[word] and (second == "-" or first[:-1] + second in known))
        }
        found: dict[tuple[int, int], PosEntries] = {}
        for start in starts:
            for spelling, allowed in words.forms[start].spellings:
                for end, entries in self._continued(words, start + 1, spelling, allowed):
                    if end <= words.sentence_around(start)[1]:
                        found.setdefault((start, end), []).extend(entries)
        return [Match(*run, entries) for run, entries in found.items()]

    def _continued(
        self, words: Words, word: int, key: str, allowed: int
    ) -> list[tuple[int, PosEntries]]:
        """The ends and entries of the runs that begin as `key` and go on with `word`."""
        if word == len(words.forms):
            return []
        if words.spaced[word - 1]:
            key += "_"
        elif words.is_joined(word):
            key, word = f"{key}_", word + 1
        matches: list[tuple[int, PosEntries]] = []
        for spelling, also_allowed in words.forms[word].spellings:
            if spelling and (longer := key + spelling) in self._entries:
                if self._entries[longer] and (
                    entries := self.entries(longer, allowed & also_allowed)
                ):
                    matches.append((word + 1, entries))
                matches += self._continued(words, word + 1, longer, allowed & also_allowed)
        return matches

    def closed_up(self, words: Words) -> Iterator[Match]:
        """Pairs that the thesaurus writes as one word: "co-operate"."""
        forms = words.forms
        pairs = [
            (word - 1, word + 1)
            for word, form in enumerate(forms)
            if form.word == "-" and words.is_joined(word)
        ] + [
            (word - 1, word)
            for word in sorted(words.line_starts)
            if 0 < word < len(forms) and forms[word - 1].word.endswith("-")
        ]
        # "Per cent" is one word, whereas "river bank" is two that each have a sense.
        pairs += [
            (word, word + 1)
            for word, dep in enumerate(words.deps)
            if dep == "compound"
            and words.heads[word] == word + 1
            and not forms[word + 1].has_capital
            and not self._lexicon.is_ordinary(forms[word].word)
        ]
        for first, last in pairs:
            if forms[first].is_word and forms[last].is_word:
                closed = forms[first].word.rstrip("-") + forms[last].word
                entries = [
                    (pos, entry)
                    for pos in range(len(POS_NAMES))
                    for entry in self._lexicon.entries(closed, pos)
                ]
                if entries and last < words.sentence_around(first)[1]:
                    yield Match(first, last + 1, entries)
