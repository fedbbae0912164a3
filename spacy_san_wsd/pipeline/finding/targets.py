"""The targets of some docs, and the way back from each to its tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.pipeline.finding.lexicon import Candidates
from spacy_san_wsd.pipeline.finding.words import Words
from spacy_san_wsd.storage.arrays import Ragged, offsets_from

# Where a target lies in its doc: its span, and the tokens that carry its sense. The span of a split
# verb leaves out the particle, and the tokens leave out white space.
Extent = tuple[int, int, tuple[int, ...]]


@dataclass(slots=True)
class Target:
    start: int  # In the doc's words. A split verb covers only the verb.
    end: int
    candidates: Candidates
    extent: Extent
    # Where "look" competes with "look after", the preposition is left out if one of these wins.
    plain_senses: frozenset[int] = frozenset()

    def extent_for(self, sense: int) -> Extent:
        if sense in self.plain_senses:
            verb = self.extent[0]
            return verb, verb + 1, (verb,)
        return self.extent


def batch_of(all_words: Sequence[Words], all_targets: Sequence[Sequence[Target]]) -> Batch:
    firsts = offsets_from(list(map(len, all_words)))
    forms = [form for words in all_words for form in words.forms]
    sentence_ends = [
        first + end
        for words, first in zip(all_words, firsts.tolist(), strict=False)
        for end in words.sentence_offsets[1:]
    ]
    targets = list(chain.from_iterable(all_targets))
    shifts = np.repeat(firsts[:-1], list(map(len, all_targets)))
    candidates = Ragged.of([target.candidates.senses for target in targets])
    fits = chain.from_iterable([target.candidates.fits for target in targets])
    return Batch(
        words=[form.text for form in forms],
        tags=np.array([form.coarse_tag for form in forms], np.int8),
        sentence_offsets=np.array([0, *sentence_ends]),
        document_offsets=offsets_from([len(words.sentence_offsets) - 1 for words in all_words]),
        starts=np.array([target.start for target in targets], np.int64) + shifts,
        ends=np.array([target.end for target in targets], np.int64) + shifts,
        candidates=candidates,
        fit=np.fromiter(fits, np.float32, len(candidates.values)),
    )


def targets_of_words(batch: Batch) -> list[Target]:
    """For a batch that was not found in a doc, but whose words are one doc's tokens."""
    senses, fits = batch.candidates.values.tolist(), batch.fit.tolist()
    rows = map(batch.candidates.span, range(len(batch)))
    return [
        Target(
            start, end, Candidates.of(senses[row], fits[row]), (start, end, (*range(start, end),))
        )
        for start, end, row in zip(batch.starts.tolist(), batch.ends.tolist(), rows, strict=True)
    ]
