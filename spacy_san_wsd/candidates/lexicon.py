"""From a word, and what its use admits, to its candidate senses."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.candidates.sense_kinds import (
    CAPITALISED,
    COMMON,
    PEOPLE,
    PERSON,
    Admission,
    sense_kinds,
)
from spacy_san_wsd.candidates.spellings import LONGEST_WORD, american_spellings
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.forms import base_forms, normalise
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, ADV, NOUN, VERB

MEMO_SIZE = 50_000

PosFits = tuple[tuple[int, float], ...]  # The parts of speech that a word may have, best first.
Reading = tuple[int, float]  # An entry and its fit.


class Candidates(NamedTuple):
    senses: tuple[int, ...]
    fits: tuple[float, ...]


# One entry's admitted senses: (their weight by counts and fit, the best fit, senses, their fits).
_Group = tuple[float, float, list[int], list[float]]

# No other word has a regular base form, and this check is far quicker than looking for one.
_ENDINGS = {NOUN: ("s", "men"), VERB: ("s", "ed", "ing"), ADJ: ("er", "est"), ADV: ()}
_ALL_POS: PosFits = ((NOUN, 0.0), (VERB, 0.0), (ADJ, 0.0), (ADV, 0.0))
_INFLECTED_TAGS = frozenset(["NNS", "NNPS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS"])
# For a form that is both a lemma and an inflection (glasses, saw, better), by part of speech:
# the fits of the form itself and of its base, if the tag says that it is inflected.
_INFLECTED_FITS = {NOUN: (0.0, -0.6), VERB: (-4.0, 0.0), ADJ: (0.0, -2.5), ADV: (0.0, -2.5)}
_UNINFLECTED_FITS = (0.0, -4.0)
# A one-syllable verb that doubles its last letter before an ending: "hoping" is not from "hop".
_DOUBLING = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
# An entry this much less likely than the best is only noise, unless it fits nearly as well.
_NEGLIGIBLE = 0.004
_NEARLY_AS_FIT = -1.5
_UNSEEN_COUNT = 0.5


def _candidates(senses: Sequence[int], fits: Sequence[float]) -> Candidates:
    """The best fit becomes 0."""
    best = max(fits)
    return Candidates(tuple(senses), tuple([fit - best for fit in fits] if best else fits))


class Lexicon:
    def __init__(self, knowledge: Knowledge) -> None:
        self.thesaurus = thesaurus = knowledge.thesaurus
        self.by_lemma = thesaurus.entries.by_lemma
        self.kinds = sense_kinds(knowledge)
        # A memoryview gives single items several times faster than an array does.
        self._senses = thesaurus.entries.senses.values.data
        self._offsets = thesaurus.entries.senses.offsets.data
        self._counts = knowledge.counts.data
        self._synsets = thesaurus.senses.synset.data
        rows = thesaurus.entries.senses
        uncommon = np.frombuffer(self.kinds, np.uint8)[rows.values] != COMMON
        self._all_common = (np.add.reduceat(uncommon, rows.offsets[:-1]) == 0).data
        self.counts = np.add.reduceat(knowledge.counts[rows.values], rows.offsets[:-1]).data
        self.own_terms = {thesaurus.entries.lemmas[entry] for entry in knowledge.user_entries}
        self._irregular = thesaurus.inflections.by_form
        self.of_word = lru_cache(MEMO_SIZE)(self._look_up)
        self._kinds_of = lru_cache(MEMO_SIZE)(self._find_kinds)

    def senses(self, entry: int) -> list[int]:
        return self._senses[self._offsets[entry] : self._offsets[entry + 1]].tolist()

    def lemmas(self, word: str, pos: int) -> list[str]:
        if word.endswith(_ENDINGS[pos]) or word in self._irregular[pos]:
            return base_forms(self.thesaurus, word, pos)
        return [word] if word in self.by_lemma[pos] else []

    def entries(self, word: str, pos: int) -> list[int]:
        return list(map(self.by_lemma[pos].__getitem__, self.lemmas(word, pos)))

    def is_common(self, word: str) -> bool:
        """Whether the word has a lower-case sense, in any part of speech."""
        return COMMON in self._kinds_of(word)

    def is_ordinary(self, word: str) -> bool:
        """Whether the word is ever anything but an individual's name."""
        return not self._kinds_of(word).isdisjoint((COMMON, CAPITALISED, PEOPLE))

    def common_senses(self, word: str, pos: int) -> list[int]:
        """The word's lower-case senses, starting with those of its most frequent entry."""
        entries = sorted(self.entries(word, pos), key=self.counts.__getitem__, reverse=True)
        return [s for entry in entries for s in self.senses(entry) if self.kinds[s] == COMMON]

    def _find_kinds(self, word: str) -> frozenset[int]:
        entries = [entry for pos, _ in _ALL_POS for entry in self.entries(word, pos)]
        return frozenset([self.kinds[sense] for entry in entries for sense in self.senses(entry)])

    def is_acronym(self, word: str) -> bool:
        entry = self.by_lemma[NOUN].get(word)
        written = self.thesaurus.senses.written
        return entry is not None and any(written[s].isupper() for s in self.senses(entry))

    def people_called(self, given_name: str, surname: str) -> Candidates | None:
        entry = self.by_lemma[NOUN].get(surname)
        written, synsets = self.thesaurus.senses.written, self.thesaurus.synsets
        senses = [
            sense
            for sense in ([] if entry is None else self.senses(entry))
            if self.kinds[sense] == PERSON
            and any(
                given_name in normalise(written[synonym]).split("_")
                for synonym in synsets.senses(self._synsets[sense])
            )
        ]
        return _candidates(senses, [0.0] * len(senses)) if senses else None

    def _look_up(
        self, word: str, lemma: str, tag: str, pos_fits: PosFits, admission: Admission
    ) -> Candidates | None:
        """The tagged parts of speech come first, then the others, then other spellings."""
        readings = self.readings(word, lemma, tag, pos_fits)
        found = self.admitted(readings, admission.fits)
        if found is None:
            others = self.readings(word, "", "", _ALL_POS[:1] if admission.is_name else _ALL_POS)
            found = self.admitted(others, admission.fits)
            found = found or self.admitted(readings or others, admission.fallback)
            if found is None and admission.last_resort and not self.is_common(word):
                found = self.admitted(readings, admission.last_resort)
        if admission.is_name:
            return found
        for spelling in american_spellings(word):
            if american := self.admitted(
                self.readings(spelling, "", tag, pos_fits), admission.fits
            ):
                return self._ranked_like(found, american) if found else american
        return found or self.admitted(self._opened_up(word, pos_fits), admission.fits)

    def _ranked_like(self, british: Candidates, american: Candidates) -> Candidates:
        """WordNet's counts, and so its order, are those of the American spelling."""
        counts = {self._synsets[sense]: self._counts[sense] for sense in american.senses}
        if counts.keys().isdisjoint(self._synsets[sense] for sense in british.senses):
            return british
        rows = []
        for sense, fit in zip(*british, strict=True):
            own, borrowed = self._counts[sense] + _UNSEEN_COUNT, counts.get(self._synsets[sense], 0)
            rows.append((sense, fit + math.log1p(borrowed / own), (own + borrowed) * math.exp(fit)))
        senses, fits, _ = zip(*sorted(rows, key=lambda row: -row[2]), strict=True)
        return _candidates(senses, fits)

    def _opened_up(self, word: str, pos_fits: PosFits) -> list[Reading]:
        """An unknown word may be two that the thesaurus writes apart: "policymaker"."""
        splits = range(3, len(word) - 2) if len(word) <= LONGEST_WORD else ()
        return [
            (entry, fit)
            for split in splits
            if word[:split] in self.by_lemma[NOUN] or word[:split] in self.by_lemma[ADJ]
            for pos, fit in pos_fits
            for gap in "_-"
            for entry in self.entries(word[:split] + gap + word[split:], pos)
        ]

    def readings(self, word: str, lemma: str, tag: str, pos_fits: PosFits) -> list[Reading]:
        readings = []
        for pos, fit in pos_fits:
            known = self.by_lemma[pos]
            lemmas = self.lemmas(word, pos)
            if not lemmas and pos == pos_fits[0][0]:
                lemmas = [other for other in (lemma, word.rstrip(".")) if other in known][:1]
            if len(lemmas) < 2:
                readings += [(known[lemmas[0]], fit)] if lemmas else []
                continue
            own, base = _INFLECTED_FITS[pos] if tag in _INFLECTED_TAGS else _UNINFLECTED_FITS
            for found in lemmas:
                if pos == NOUN or f"{found}e" not in lemmas or not _DOUBLING.fullmatch(found):
                    readings.append((known[found], fit + (own if found == word else base)))
        return readings

    def admitted(self, readings: list[Reading], fits: dict[int, float]) -> Candidates | None:
        """The readings' senses of the admitted kinds, the likeliest entry first."""
        if len(readings) == 1 and self._all_common[readings[0][0]] and COMMON in fits:
            senses = self.senses(readings[0][0])  # As for most words.
            return Candidates(tuple(senses), (0.0,) * len(senses))
        groups = [group for entry, fit in readings if (group := self._group(entry, fit, fits))]
        if not groups:
            return None
        return _candidates(*groups[0][2:]) if len(groups) == 1 else self._merged(groups)

    def _group(self, entry: int, fit: float, fits: dict[int, float]) -> _Group | None:
        senses, kinds = self.senses(entry), self.kinds
        if self._all_common[entry]:
            if COMMON not in fits:
                return None
            fit += fits[COMMON]
            weight = (self.counts[entry] + _UNSEEN_COUNT * len(senses)) * math.exp(fit)
            return weight, fit, senses, [fit] * len(senses)
        senses = sorted((s for s in senses if kinds[s] in fits), key=lambda s: -fits[kinds[s]])
        sense_fits = [fit + fits[kinds[sense]] for sense in senses]
        weight = sum(map(self._weight, senses, sense_fits))
        return (weight, sense_fits[0], senses, sense_fits) if senses else None

    def _weight(self, sense: int, fit: float) -> float:
        return (self._counts[sense] + _UNSEEN_COUNT) * math.exp(fit)

    def _merged(self, groups: list[_Group]) -> Candidates:
        groups.sort(key=itemgetter(0), reverse=True)
        best = max(map(itemgetter(1), groups))
        senses, fits = [], []
        for weight, fit, more_senses, more_fits in groups:
            if weight >= _NEGLIGIBLE * groups[0][0] or fit > best + _NEARLY_AS_FIT:
                senses += more_senses
                fits += more_fits
        synsets = list(map(self._synsets.__getitem__, senses))
        if len(set(synsets)) < len(synsets):  # Ax and axe have one meaning, which must not split.
            kept = list(map(synsets.index, dict.fromkeys(synsets)))
            senses, fits = [senses[place] for place in kept], [fits[place] for place in kept]
        return _candidates(senses, fits)
