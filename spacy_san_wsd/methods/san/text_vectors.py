"""A batch's text as word vectors: summed around each target, and over each document."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.vectors import (
    as_bytes,
    chunks,
    terms_of_dots,
    unit_rows,
    weighted_sums,
)
from spacy_san_wsd.methods.san.word_vectors import BYTE_SCALE, word_vectors
from spacy_san_wsd.storage.arrays import Floats, Ints

REACH = 10  # Words on each side.
DISTANCE_DECAY = 0.75
# A sum is shrunk by this much, so that a few words say less than many.
SENTENCE_PADDING, DOCUMENT_PADDING = 0.1, 2.0

_STEPS = np.arange(1, REACH + 1)
_NEARNESS = np.tile(_STEPS**-DISTANCE_DECAY, 2).astype(np.float32)


class TextVectors:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._vectors, self._rows = word_vectors().embed(batch.words)
        self._document_words = batch.sentence_offsets[batch.document_offsets].tolist()

    @cached_property
    def sentences(self) -> Floats:
        """For each target, the other words of its sentence, the nearer ones counting for more."""
        words, weights = self._near
        return unit_rows(weighted_sums(self._vectors, self._rows[words], weights), SENTENCE_PADDING)

    @cached_property
    def documents(self) -> Floats:
        sums = np.empty((len(self._document_words) - 1, self._vectors.shape[1]), np.float32)
        for document, (start, end) in enumerate(pairwise(self._document_words)):
            rows, weights = self._rows[start:end], self._document_weights(start, end)
            sums[document] = np.einsum("i,ij->j", weights, self._vectors.take(rows, axis=0))
        return unit_rows(sums, DOCUMENT_PADDING)

    def similarities(self, table: Any, rows: Ints, targets: Ints) -> Floats:
        """(2, rows) Each row of a table of bytes against its target's sentence and document."""
        dots = np.empty((2, len(rows)), np.float32)
        documents = self._batch.documents[targets]
        for part in chunks(len(rows)):
            vectors = table[rows[part]].astype(np.float32)
            dots[0, part] = np.einsum("ij,ij->i", vectors, self.sentences.take(targets[part], 0))
            dots[1, part] = np.einsum("ij,ij->i", vectors, self.documents.take(documents[part], 0))
        return dots / np.float32(BYTE_SCALE)

    def credit(self, target: int, directions: Floats) -> Floats:
        """(2, directions, words) What each word adds to the two similarities."""
        credit = np.zeros((2, len(directions), len(self._rows)))
        words, weights = (each[target] for each in self._near)
        near = terms_of_dots(
            self._vectors[self._rows[words]], weights, SENTENCE_PADDING, directions
        )
        np.add.at(credit[0].T, words, near.T)
        start, end = self._document_words[self._batch.documents[target] :][:2]
        vectors, weights = self._vectors[self._rows[start:end]], self._document_weights(start, end)
        credit[1, :, start:end] = terms_of_dots(vectors, weights, DOCUMENT_PADDING, directions)
        return credit

    def unit_bytes(self, words: Any) -> NDArray[np.int8]:
        """The words' own vectors, whatever their frequency. Word -1 has a zero vector."""
        return self._unit_bytes[np.append(self._rows, -1)[words]]

    @cached_property
    def _unit_bytes(self) -> NDArray[np.int8]:
        units = np.zeros((len(self._vectors) + 1, self._vectors.shape[1]), np.int8)
        units[:-1] = as_bytes(unit_rows(self._vectors), BYTE_SCALE)
        return units

    @cached_property
    def _near(self) -> tuple[Ints, Floats]:
        """(targets, steps) The words around each target, and their weights."""
        batch = self._batch
        starts, ends = batch.starts[:, None], batch.ends[:, None]
        wanted = np.concatenate([starts - _STEPS, ends - 1 + _STEPS], axis=1)
        first, stop = (batch.sentence_offsets[batch.sentences + n][:, None] for n in (0, 1))
        words = np.minimum(np.maximum(wanted, first), stop - 1)
        return words, _NEARNESS * ((words == wanted) & (self._rows[words] != self._rows[starts]))

    def _document_weights(self, start: int, end: int) -> Floats:
        """A word that occurs n times counts as the square root of n."""
        rows = self._rows[start:end]
        return np.bincount(rows)[rows].astype(np.float32) ** np.float32(-0.5)
