"""The targets of some docs, and the way back from each to its tokens."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.candidates.lexicon import Candidates
from spacy_san_wsd.candidates.words import Words
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.storage.arrays import Ragged, offsets_from


class Target(NamedTuple):
    """A word or expression that can have a sense."""

    start: int  # In words. A split verb covers only the verb.
    end: int
    candidates: Candidates
    tokens: tuple[int, ...]  # Those of the doc that carry its sense, which white space never does.
    span_end: int  # The span of a split verb leaves out the particle.
    plain_senses: tuple[int, ...] = ()  # Those of "look", if they compete with "look after".

    def narrowed_to(self, sense: int) -> "Target":
        """A preposition is left out if the plain verb wins."""
        if sense not in self.plain_senses:
            return self
        return self._replace(tokens=self.tokens[:1], span_end=self.tokens[0] + 1)


def batch_of(
    all_words: Sequence[Words], all_found: Sequence[Sequence[Target]]
) -> tuple[Batch, Sequence[Target]]:
    firsts = offsets_from(list(map(len, all_words)))
    forms = [form for words in all_words for form in words.forms]
    sentence_ends = [
        first + end
        for words, first in zip(all_words, firsts.tolist(), strict=False)
        for end in words.sentence_offsets[1:]
    ]
    found = list(chain.from_iterable(all_found))
    shifts = np.repeat(firsts[:-1], list(map(len, all_found)))
    candidates = Ragged.of([target.candidates.senses for target in found])
    fits = chain.from_iterable([target.candidates.fits for target in found])
    batch = Batch(
        words=[form.text for form in forms],
        tags=np.array([form.coarse_tag for form in forms], np.int8),
        sentence_offsets=np.array([0, *sentence_ends]),
        document_offsets=offsets_from([len(words.sentence_offsets) - 1 for words in all_words]),
        starts=np.array([target.start for target in found], np.int64) + shifts,
        ends=np.array([target.end for target in found], np.int64) + shifts,
        candidates=candidates,
        fit=np.fromiter(fits, np.float32, len(candidates.values)),
    )
    return batch, found


def targets_of_words(batch: Batch) -> Sequence[Target]:
    """For a batch that was not found in a doc, but whose words are one doc's tokens."""
    spans = zip(batch.starts.tolist(), batch.ends.tolist(), strict=True)
    return [
        Target(start, end, Candidates((), ()), tuple(range(start, end)), end)
        for start, end in spans
    ]
