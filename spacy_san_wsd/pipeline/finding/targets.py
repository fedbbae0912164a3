"""The targets of some docs, and the way back from each to its tokens.

They are plain tuples, as candidates are. The garbage collector soon stops watching those, whereas
an object for each word would make it search the whole process more often.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.pipeline.finding.lexicon import Candidates
from spacy_san_wsd.pipeline.finding.words import Words
from spacy_san_wsd.storage.arrays import Ragged, offsets_from

# Where a target lies in its doc: its span, and the tokens that carry its sense. The span of a split
# verb leaves out the particle, and the tokens leave out white space.
Extent = tuple[int, int, tuple[int, ...]]
# An extent, and the senses of "look" if they compete there with those of "look after".
Target = tuple[Extent, tuple[int, ...]]
# A target after its first word, its end and its candidates. A split verb covers only the verb.
Found = tuple[int, int, Candidates, Target]


def extent_for(target: Target, sense: int) -> Extent:
    """A preposition is left out if the plain verb wins."""
    extent, plain_senses = target
    return (extent[0], extent[0] + 1, extent[2][:1]) if sense in plain_senses else extent


def batch_of(
    all_words: Sequence[Words], all_found: Sequence[Sequence[Found]]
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
    candidates = Ragged.of([senses for _, _, (senses, _), _ in found])
    fits = chain.from_iterable([fits for _, _, (_, fits), _ in found])
    batch = Batch(
        words=[form.text for form in forms],
        tags=np.array([form.coarse_tag for form in forms], np.int8),
        sentence_offsets=np.array([0, *sentence_ends]),
        document_offsets=offsets_from([len(words.sentence_offsets) - 1 for words in all_words]),
        starts=np.array([start for start, _, _, _ in found], np.int64) + shifts,
        ends=np.array([end for _, end, _, _ in found], np.int64) + shifts,
        candidates=candidates,
        fit=np.fromiter(fits, np.float32, len(candidates.values)),
    )
    return batch, [target for _, _, _, target in found]


def targets_of_words(batch: Batch) -> Sequence[Target]:
    """For a batch that was not found in a doc, but whose words are one doc's tokens."""
    spans = zip(batch.starts.tolist(), batch.ends.tolist(), strict=True)
    return [((start, end, tuple(range(start, end))), ()) for start, end in spans]
