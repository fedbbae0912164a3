"""The two baselines that every method is measured against."""

import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.storage.arrays import Floats


@dataclass(frozen=True)
class FirstSense:
    """Always the sense that the thesaurus lists first."""

    def prepare(self, knowledge: Knowledge) -> "FirstSense":
        return self

    def score(self, batch: Batch) -> Floats:
        scores = np.zeros(len(batch.owners))
        scores[batch.candidates.offsets[:-1]] = 1
        return scores

    def explain(self, batch: Batch, target: int) -> list[Account]:
        return _accounts("listed first", self.score(batch)[batch.candidates.span(target)])


@dataclass(frozen=True)
class Random:
    """A sense drawn at random. The same seed and document always give the same draw."""

    seed: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int) or self.seed < 0:
            raise SettingError(f"`seed` must be a whole number of 0 or more, not {self.seed!r}.")

    def prepare(self, knowledge: Knowledge) -> "Random":
        return self

    def score(self, batch: Batch) -> Floats:
        senses = batch.candidates.values.astype(np.int64)
        scores = np.empty(len(senses))
        for start, end in pairwise(batch.candidates.offsets[batch.document_targets]):
            generator = np.random.default_rng([self.seed, zlib.crc32(senses[start:end].tobytes())])
            scores[start:end] = generator.random(end - start)
        return scores

    def explain(self, batch: Batch, target: int) -> list[Account]:
        return _accounts("random draw", self.score(batch)[batch.candidates.span(target)])


def _accounts(name: str, scores: Floats) -> list[Account]:
    return [Account({name: score}) for score in scores.tolist()]
