"""A batch placed in the network: what several feature groups need, worked out once."""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import as_strided

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.network import BYTE_SCALE, Network
from spacy_san_wsd.methods.san.slots import Fillers, fill_slots
from spacy_san_wsd.methods.san.text_vectors import TextVectors
from spacy_san_wsd.methods.san.vectors import terms_of_dots, unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints

REACH = 12  # Targets on each side.
DISTANCE_DECAY = 0.7
OTHER_SENTENCE = 0.5

_STEPS = np.arange(-REACH, REACH + 1, dtype=np.int32)
_NEARNESS = (np.maximum(np.abs(_STEPS), 1) ** -DISTANCE_DECAY).astype(np.float32)


class Context:
    """Only *ambiguous* candidates, those of targets that have several, are ever measured."""

    def __init__(self, batch: Batch, network: Network) -> None:
        self.batch = batch
        self.network = network
        candidates, senses = batch.candidates, network.thesaurus.senses
        self.ambiguous = np.flatnonzero((candidates.lengths() > 1)[batch.owners])
        # For each ambiguous candidate.
        self.owners = batch.owners[self.ambiguous]
        self.senses = candidates.values[self.ambiguous]
        self.synsets = senses.synset[self.senses]
        self.rows = network.table.synset_rows[self.synsets]
        # For each target. As context, it stands for its likeliest entry.
        self.entries = senses.entry[candidates.firsts()]
        self.pos = network.thesaurus.entries.pos[self.entries]
        self.word_rows = network.table.entry_rows[self.entries]
        self.idf = network.idf[self.entries]
        # Short texts often have one sentence, and so the same overlaps for it as for the document.
        self.overlaps_by_scopes: dict[bytes, tuple[Floats, Floats]] = {}

    def candidates_of(self, target: int) -> slice:
        """Where a target's candidates lie among the ambiguous ones."""
        return slice(*np.searchsorted(self.owners, [target, target + 1]))

    def best(self, values: Floats) -> Floats:
        """For each ambiguous candidate, the highest value among its target's, on the last axis."""
        sizes = self.batch.candidates.lengths()
        sizes = sizes[sizes > 1]
        return np.maximum.reduceat(values, sizes.cumsum() - sizes, axis=-1).repeat(sizes, axis=-1)

    def by_word(self, by_target: Floats) -> Floats:
        """The last axis goes from targets to words. A target's value goes to its first word."""
        values = np.zeros((*by_target.shape[:-1], len(self.batch.words)))
        np.add.at(values.T, self.batch.starts, by_target.T)
        return values

    @cached_property
    def fillers(self) -> Fillers:
        return fill_slots(self.batch, self.network.thesaurus, self.network.table.kinds)

    @cached_property
    def text(self) -> TextVectors:
        return TextVectors(self.batch)

    @cached_property
    def word_embeddings(self) -> Floats:
        """(targets, dimensions) Less what all text has in common."""
        embeddings = self.network.table.embeddings[self.word_rows].astype(np.float32)
        embeddings *= 1 / BYTE_SCALE
        embeddings -= self.network.table.mean_embedding
        return embeddings

    @cached_property
    def window(self) -> "WindowSums":
        return WindowSums(self.batch, self.entries, self.idf, self.word_embeddings)

    @cached_property
    def document(self) -> "DocumentSums":
        return DocumentSums(self.batch, self.idf, self.word_embeddings)


class WindowSums:
    """For each target, the weighted sum of the embeddings of the other words near it."""

    # The sum is shrunk by this much, so that a few words say less than many.
    padding = 0.3

    def __init__(self, batch: Batch, entries: Ints, idf: Floats, embeddings: Floats) -> None:
        self._embeddings = embeddings
        wanted = np.arange(len(batch))[:, None] + _STEPS
        self._others = others = np.minimum(np.maximum(wanted, 0), len(batch) - 1)
        kept = (others == wanted) & (batch.documents[others] == batch.documents[:, None])
        kept &= entries[others] != entries[:, None]
        self._weights = np.sqrt(idf)[others] * _NEARNESS * kept
        self._weights[batch.sentences[others] != batch.sentences[:, None]] *= OTHER_SENTENCE
        margin = np.zeros((REACH, embeddings.shape[1]), np.float32)
        padded = np.concatenate([margin, embeddings, margin])
        shape = (len(batch), len(_STEPS), embeddings.shape[1])
        windows = as_strided(padded, shape, (padded.strides[0], *padded.strides))
        self.vectors = unit_rows((self._weights[:, None] @ windows)[:, 0], self.padding)

    def credit(self, target: int, directions: Floats) -> Floats:
        weights = np.zeros(len(self._embeddings))
        np.add.at(weights, self._others[target], self._weights[target])
        return terms_of_dots(self._embeddings, weights, self.padding, directions)


class DocumentSums:
    """For each document that has targets, the weighted sum of all its words' embeddings."""

    padding = 2.0

    def __init__(self, batch: Batch, idf: Floats, embeddings: Floats) -> None:
        first = np.arange(len(batch)) == batch.document_targets[batch.documents]
        self.rows = first.cumsum() - 1  # Each target's row of `vectors`.
        self._embeddings, self._idf = embeddings, idf
        sums = np.add.reduceat(embeddings * idf[:, None], first.nonzero()[0])
        self.vectors = unit_rows(sums, self.padding)

    def credit(self, target: int, directions: Floats) -> Floats:
        weights = self._idf * (self.rows == self.rows[target])
        return terms_of_dots(self._embeddings, weights, self.padding, directions)
