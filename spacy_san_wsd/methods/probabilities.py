"""From a method's scores to each candidate's probability, and to a choice."""

import numpy as np

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.protocol import Scorer
from spacy_san_wsd.storage.arrays import Floats, Ints


def probabilities(scorer: Scorer, batch: Batch) -> Floats:
    """Each target's scores, scaled to add up to 1. If all are 0, the candidates share alike."""
    if not len(batch):
        return np.zeros(0)
    scores = np.asarray(scorer.score(batch), np.float64)
    if scores.shape != batch.owners.shape or not (np.isfinite(scores) & (scores >= 0)).all():
        raise SettingError(
            f"{type(scorer).__name__}.score must return one finite number of 0 or more for each "
            "of `batch.candidates.values`."
        )
    firsts = batch.candidates.offsets[:-1]
    scores = scores + (np.add.reduceat(scores, firsts) == 0)[batch.owners]
    return scores / np.add.reduceat(scores, firsts)[batch.owners]


def softmax(logits: Floats, offsets: Ints) -> Floats:
    """Probabilities in proportion to exp(logit) within each row. No row may be empty.

    >>> softmax(np.log([1, 3, 5]), np.array([0, 2, 3])).round(2).tolist()
    [0.25, 0.75, 1.0]
    """
    firsts, lengths = offsets[:-1], offsets[1:] - offsets[:-1]
    odds = np.exp(logits - np.maximum.reduceat(logits, firsts).repeat(lengths))
    return odds / np.add.reduceat(odds, firsts).repeat(lengths)


def winners(batch: Batch, scores: Floats) -> Ints:
    """Each target's best candidate, as a position in `scores`. The earlier one wins a tie."""
    if not len(batch):
        return np.zeros(0, np.int64)
    firsts = batch.candidates.offsets[:-1]
    best = np.flatnonzero(scores == np.maximum.reduceat(scores, firsts)[batch.owners])
    return best[np.searchsorted(best, firsts)]
