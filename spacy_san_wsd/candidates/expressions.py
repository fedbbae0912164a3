"""Runs of words that spell an entry, whatever their hyphens and inflection, and split verbs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.candidates.english.spelling import analyses
from spacy_san_wsd.candidates.english.words import DEPENDENCIES, PARTICLES, TAGS
from spacy_san_wsd.candidates.forms import WORD_CLASSES
from spacy_san_wsd.candidates.tokens import Tokens
from spacy_san_wsd.storage.arrays import Bools
from spacy_san_wsd.thesaurus.parts_of_speech import VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus

JOINS = ("spaced", "hyphenated", "closed_up", "split")
SPACED, HYPHENATED, CLOSED_UP, SPLIT = range(len(JOINS))
FURTHEST_PARTICLE = 8

# Where spaCy may split a lemma with no space or hyphen: cat|'s, and|/|or, 5|g.
_INNER_SPLIT = re.compile(r"(?<=\w)(?=['/&+#])|(?<=[/&+.])(?=.)|(?<=\d)(?=[a-z])")
_IS_PARTICLE = np.isin(WORD_CLASSES, PARTICLES)
_IS_VERB = np.char.startswith(TAGS, "VB")
_HYPHEN, _COMPOUND = WORD_CLASSES.index("-"), DEPENDENCIES.index("compound")


class Match(NamedTuple):
    first: int
    last: int  # For a split verb, the particle.
    entry: int
    join: int
    inflected: int  # A bit for the first word, one for the last and one for any other.


class Expressions:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus, self._pos = thesaurus, thesaurus.entries.pos.data
        # A key has an underscore for each space or hyphen. One with no entries starts a longer key.
        self.entries: dict[str, tuple[int, ...]] = {}
        for by_lemma in thesaurus.entries.by_lemma:
            for lemma, entry in by_lemma.items():
                if not lemma.isalpha():
                    self._add(lemma.replace("-", "_"), entry)

    def _add(self, key: str, entry: int) -> None:
        known, prefix = self.entries, key
        known[key] = (*known.get(key, ()), entry)
        while (prefix := prefix.rpartition("_")[0]) and prefix not in known:
            known[prefix] = ()
        if not key.replace("_", "").isalpha():
            for split in _INNER_SPLIT.finditer(key):
                known.setdefault(key[: split.start()], ())

    def matches(self, tokens: Tokens) -> list[Match]:
        """Each lies within one sentence. They may overlap."""
        after_gap = tokens.shifted(tokens.spaced, -1, True)
        goes_on = ~tokens.spaced | tokens.shifted(tokens.line_starts, 1, False)
        # Hyphens inside a word, which a line break may follow.
        joins = (tokens.traits["word_class"] == _HYPHEN) & ~after_gap & goes_on
        joins[tokens.sentence_offsets[1:] - 1] = False
        found = [*self._runs(tokens, joins), *self._closed_up(tokens, joins), *self._split(tokens)]
        return list(
            {(match.first, match.last, match.entry): match for match in reversed(found)}.values()
        )

    def _runs(self, tokens: Tokens, joins: Bools) -> list[Match]:
        known, forms = self.entries, tokens.form_list
        found: list[Match] = []
        spaced, is_join = tokens.spaced.tolist(), joins.tolist()

        def extend(
            first: int, word: int, key: str, allowed: int, inflected: int, stop: int
        ) -> None:
            if spaced[word - 1]:
                key += "_"
            elif is_join[word]:
                key, word = f"{key}_", word + 1
            form = forms[word]
            for spelling, also_allowed in form.spellings.items():
                if (entries := known.get(key + spelling)) is not None and (
                    parts := allowed & also_allowed
                ):
                    is_inflected = spelling != form.word
                    for entry in entries:
                        if parts >> self._pos[entry] & 1:
                            join = (
                                SPACED
                                if any(spaced[first:word]) and not is_join[word - 1]
                                else HYPHENATED
                            )
                            found.append(
                                Match(first, word, entry, join, inflected | 2 * is_inflected)
                            )
                    if word + 1 < stop:
                        extend(
                            first,
                            word + 1,
                            key + spelling,
                            parts,
                            inflected | 4 * is_inflected,
                            stop,
                        )

        # Most words fail this quick look at the next one.
        starts = {
            word: None
            for word, (form, following) in enumerate(pairwise(forms))
            for first in form.openings
            for second in following.spellings
            if first + second in known
            or (not spaced[word] and (second == "-" or first[:-1] + second in known))
        }
        stops = tokens.sentence_offsets[tokens.sentences[list(starts)] + 1].tolist()
        for first, stop in zip(starts, stops, strict=True):
            if first + 1 < stop:
                for spelling, allowed in forms[first].spellings.items():
                    extend(first, first + 1, spelling, allowed, spelling != forms[first].word, stop)
        return found

    def _closed_up(self, tokens: Tokens, joins: Bools) -> Iterator[Match]:
        """Pairs that the thesaurus writes as one word: "co-operate", "per cent"."""
        forms, words = tokens.form_list, np.arange(len(tokens))
        pairs = [(word - 1, word + 1) for word in np.flatnonzero(joins).tolist()]
        broken = np.flatnonzero(tokens.shifted(tokens.line_starts, 1, False)).tolist()
        pairs += [(word, word + 1) for word in broken if tokens.texts[word][-1] in "-‐"]
        compounds = (tokens.deps == _COMPOUND) & (tokens.shifted(words, 1, -1) == tokens.heads)
        pairs += [(w, w + 1) for w in np.flatnonzero(compounds).tolist() if not forms[w].readings]
        for first, last in pairs:
            start, end = forms[first].word.rstrip("-"), forms[last].word
            if start.isalpha() and end.isalpha():
                for entry, inflection in analyses(self._thesaurus, start + end):
                    yield Match(first, last, entry, CLOSED_UP, 2 * bool(inflection))

    def _split(self, tokens: Tokens) -> Iterator[Match]:
        """A particle may belong to its head, or to the last verb before it: "turned it off"."""
        particles = np.flatnonzero(_IS_PARTICLE[tokens.traits["word_class"]])
        last_verbs = np.maximum.accumulate(
            np.where(_IS_VERB[tokens.tags], np.arange(len(tokens)), -1)
        )
        verbs = np.concatenate([tokens.heads[particles], last_verbs[particles]])
        particles = np.concatenate([particles, particles])
        kept = (particles - verbs > 1) & (particles - verbs <= FURTHEST_PARTICLE)
        kept &= (verbs >= 0) & (tokens.sentences[verbs] == tokens.sentences[particles])
        forms = tokens.form_list
        for verb, particle in zip(verbs[kept].tolist(), particles[kept].tolist(), strict=True):
            for spelling, allowed in forms[verb].spellings.items():
                for entry in self.entries.get(f"{spelling}_{forms[particle].word}", ()):
                    if self._pos[entry] == VERB and allowed >> VERB & 1:
                        yield Match(verb, particle, entry, SPLIT, spelling != forms[verb].word)
