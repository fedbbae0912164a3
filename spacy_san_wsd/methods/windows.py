"""A sentence or a document as its distinct words, in windows if it is overlong."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.storage.arrays import Floats

SENTENCE, DOCUMENT = SCOPES = ("sentence", "document")
# In targets, and longer than nearly any real sentence or article.
LONGEST = {SENTENCE: 80, DOCUMENT: 2000}

WordSenses = tuple[int, ...]  # Its candidate senses.


@dataclass(frozen=True)
class Window:
    """Consecutive targets. Those with the same candidates are one word, and score alike."""

    targets: range
    words: list[WordSenses]
    word_of: list[int]  # For each target, its place in `words`.

    @classmethod
    def of(cls, batch: Batch, targets: range) -> "Window":
        offsets = batch.candidates.offsets[targets.start : targets.stop + 1]
        senses = batch.candidates.values[offsets[0] : offsets[-1]].tolist()
        places: dict[WordSenses, int] = {}
        word_of = [
            places.setdefault(tuple(senses[start:end]), len(places))
            for start, end in pairwise((offsets - offsets[0]).tolist())
        ]
        return cls(targets, list(places), word_of)

    def word_at(self, target: int) -> int:
        return self.word_of[target - self.targets.start]

    def first_target(self, word: int) -> int:
        return self.targets[self.word_of.index(word)]

    def for_targets(self, by_word: list[Floats]) -> Floats:
        """From a row of values for each word to one value for each of the targets' candidates."""
        return np.concatenate([by_word[word] for word in self.word_of])


def windows(batch: Batch, scope: str) -> Iterator[Window]:
    """Each sentence or document that has targets, cut evenly if it has too many."""
    return (Window.of(batch, targets) for targets in _cut(batch, scope))


def window_at(batch: Batch, scope: str, target: int) -> Window:
    return Window.of(batch, next(targets for targets in _cut(batch, scope) if target in targets))


def _cut(batch: Batch, scope: str) -> Iterator[range]:
    offsets = batch.sentence_targets if scope == SENTENCE else batch.document_targets
    for start, end in pairwise(offsets.tolist()):
        length = end - start
        count = -(-length // LONGEST[scope])
        for part in range(count):
            yield range(start + length * part // count, start + length * (part + 1) // count)
