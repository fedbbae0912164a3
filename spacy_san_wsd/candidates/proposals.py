"""Every reading that each word and each run of words may have, before anything is decided."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from spacy_san_wsd.candidates.english.words import FUSED_TO
from spacy_san_wsd.candidates.expressions import SPLIT, Match
from spacy_san_wsd.candidates.forms import WORD_CLASSES
from spacy_san_wsd.candidates.lexicon import COMMON, Lexicon
from spacy_san_wsd.candidates.tokens import Tokens
from spacy_san_wsd.storage.arrays import (
    Bools,
    Ints,
    Ragged,
    offsets_from,
    owners,
    pair_keys,
    ranges,
)

_AMPERSAND, _SEMICOLON, _HYPHEN, _PREFIX = map(WORD_CLASSES.index, ["&", ";", "-", "prefix"])


@dataclass(frozen=True, eq=False)
class Proposals:
    """The readings of one word, or of one run, are a *choice*, in which "no sense" competes too."""

    offsets: Ints  # (choices + 1,) No choice is empty.
    firsts: Ints  # For each reading: its first word and its last.
    lasts: Ints
    readings: Ints  # Its row in the lexicon.
    details: Mapping[str, Ints]  # How it was found.

    def __len__(self) -> int:
        return len(self.readings)

    @cached_property
    def choices(self) -> Ints:
        return owners(self.offsets)

    @property
    def is_split(self) -> Bools:
        return np.equal(self.details.get("join", np.zeros(len(self))), SPLIT)


def word_proposals(tokens: Tokens, lexicon: Lexicon) -> Proposals:
    sizes = np.array([len(form.readings) // 3 for form in tokens.forms], np.int64)
    numbers = np.fromiter(chain.from_iterable(form.readings for form in tokens.forms), np.int64)
    starts, sizes = offsets_from(sizes)[tokens.form_rows], sizes[tokens.form_rows]
    sizes[_is_no_word(tokens)] = 0
    readings, inflections, lemma_hashes = numbers.reshape(-1, 3)[ranges(starts, sizes)].T
    words = np.arange(len(tokens)).repeat(sizes)
    # "US" and "WHO" can be names, but not in their ordinary senses.
    kept = ~((tokens.traits["is_grammar"][words] > 0) & (lexicon.kinds[readings] == COMMON))
    words, sizes = words[kept], np.bincount(words[kept])
    details = {
        "inflection": inflections[kept],
        "is_lemma": lemma_hashes[kept] == tokens.lemma_hashes[words],
    }
    return Proposals(offsets_from(sizes[sizes > 0]), words, words, readings[kept], details)


def expression_proposals(matches: list[Match], lexicon: Lexicon) -> Proposals:
    firsts, lasts, entries, joins, inflected = np.array(sorted(matches), np.int64).reshape(-1, 5).T
    sizes = lexicon.offsets[entries + 1] - lexicon.offsets[entries]
    firsts, lasts = firsts.repeat(sizes), lasts.repeat(sizes)
    is_new = np.diff(pair_keys(firsts, lasts), prepend=-1, append=-1) != 0
    details = {"join": joins.repeat(sizes), "inflected": inflected.repeat(sizes)}
    offsets = np.flatnonzero(is_new) if len(firsts) else np.zeros(1, np.int64)
    return Proposals(offsets, firsts, lasts, ranges(lexicon.offsets[entries], sizes), details)


def _is_no_word(tokens: Tokens) -> Bools:
    """What spaCy cut out of a longer string: the middle of "&amp;", half of "gonna", a prefix."""
    classes, stuck = tokens.traits["word_class"], ~tokens.spaced
    is_markup = (tokens.shifted(classes * stuck, -1, 0) == _AMPERSAND) & (
        tokens.shifted(classes, 1, 0) == _SEMICOLON
    )
    is_fused = np.array([form.word in FUSED_TO for form in tokens.forms], bool)[tokens.form_rows]
    is_fused &= tokens.shifted(stuck, -1, False)
    is_prefix = (classes == _PREFIX) & stuck & (tokens.shifted(classes, 1, 0) == _HYPHEN)
    is_shouted_grammar = tokens.uncased & (tokens.traits["is_grammar"] > 0)
    return (
        (is_markup & stuck)
        | is_fused
        | tokens.shifted(is_fused, 1, False)
        | is_prefix
        | is_shouted_grammar
    )


def run_members(runs: Proposals) -> Ragged:
    """The words of each reading. A split verb has the verb and its particle."""
    sizes = np.where(runs.is_split, 2, runs.lasts - runs.firsts + 1)
    members = Ragged(ranges(runs.firsts, sizes), offsets_from(sizes))
    members.values[members.offsets[1:] - 1] = runs.lasts
    return members
