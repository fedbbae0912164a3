"""The words around each target, summed into one vector of their sketches."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints

REACH = 12  # Targets on each side.
DISTANCE_DECAY = 0.7
OTHER_SENTENCE = 0.5

_STEPS = np.arange(-REACH, REACH + 1, dtype=np.int32)
_NEARNESS = (np.maximum(np.abs(_STEPS), 1) ** -DISTANCE_DECAY).astype(np.float32)


class Window:
    """For each target, the other words near it."""

    # The sum is shrunk by this much, so that a few words say less than many.
    padding = 0.3

    def __init__(self, batch: Batch, entries: Ints, rarity: Floats, sketches: Floats) -> None:
        self._sketches = sketches
        wanted = np.arange(len(batch))[:, None] + _STEPS
        self._others = others = np.minimum(np.maximum(wanted, 0), len(batch) - 1)
        kept = (others == wanted) & (batch.documents[others] == batch.documents[:, None])
        kept &= entries[others] != entries[:, None]
        self._weights = np.sqrt(rarity)[others] * _NEARNESS * kept
        self._weights[batch.sentences[others] != batch.sentences[:, None]] *= OTHER_SENTENCE
        margin = np.zeros((REACH, sketches.shape[1]), np.float32)
        padded = np.concatenate([margin, sketches, margin])
        shape = (len(batch), len(_STEPS), sketches.shape[1])
        windows = as_strided(padded, shape, (padded.strides[0], *padded.strides))
        self.vectors = unit_rows((self._weights[:, None] @ windows)[:, 0], self.padding)

    def credit(self, target: int, directions: Floats) -> Floats:
        weights = np.zeros(len(self._sketches))
        np.add.at(weights, self._others[target], self._weights[target])
        return _credit(self._sketches, weights, self.padding, directions)


class Document:
    """For each document that has targets, all its words."""

    padding = 2.0

    def __init__(self, batch: Batch, rarity: Floats, sketches: Floats) -> None:
        first = np.arange(len(batch)) == batch.document_targets[batch.documents]
        self.groups = first.cumsum() - 1
        self._sketches, self._rarity = sketches, rarity
        sums = np.add.reduceat(sketches * rarity[:, None], first.nonzero()[0])
        self.vectors = unit_rows(sums, self.padding)

    def credit(self, target: int, directions: Floats) -> Floats:
        weights = self._rarity * (self.groups == self.groups[target])
        return _credit(self._sketches, weights, self.padding, directions)


def _credit(sketches: Floats, weights: Floats, padding: float, directions: Floats) -> Floats:
    """(directions, targets) What each word adds to the sum's product with each direction."""
    return (directions @ sketches.T) * weights / (np.linalg.norm(weights @ sketches) + padding)
