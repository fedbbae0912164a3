"""A batch placed in the network: what several feature groups need, worked out once."""

from functools import cached_property

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.network import BYTE_SCALE, Network
from spacy_san_wsd.methods.san.slots import Fillers, fill_slots
from spacy_san_wsd.methods.san.text_vectors import TextVectors
from spacy_san_wsd.methods.san.vectors import terms_of_dots, unit_rows, weighted_sums
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints

REACH = 12  # Targets on each side.
DISTANCE_DECAY = 0.7
OTHER_SENTENCE = 0.5

_STEPS = np.delete(np.arange(-REACH, REACH + 1), REACH)
_NEARNESS = (np.abs(_STEPS) ** -DISTANCE_DECAY).astype(np.float32)


class Context:
    def __init__(self, batch: Batch, network: Network) -> None:
        self.batch = batch
        self.network = network
        candidates, senses = batch.candidates, network.thesaurus.senses
        # For each candidate.
        self.owners, self.senses = batch.owners, candidates.values
        self.synsets = senses.synset[self.senses]
        self.rows = network.table.synset_rows[self.synsets]
        # For each target. As context, it stands for its likeliest entry, or for its only sense.
        self.sizes = candidates.lengths()
        self.entries = senses.entry[candidates.firsts()]
        self.pos = network.thesaurus.entries.pos[self.entries]
        only = self.rows[candidates.offsets[:-1]]
        self.word_rows = np.where(self.sizes == 1, only, network.table.entry_rows[self.entries])
        self.idf = network.idf[self.entries] * batch.is_context
        # Short texts often have one sentence, and so the same overlaps for it as for the document.
        self.overlaps_by_scopes: dict[bytes, tuple[Floats, Floats]] = {}

    def candidates_of(self, target: int) -> slice:
        return self.batch.candidates.span(target)

    def best(self, values: Floats) -> Floats:
        """For each candidate, the highest value among its target's, on the last axis."""
        firsts = self.batch.candidates.offsets[:-1]
        return np.maximum.reduceat(values, firsts, axis=-1).repeat(self.sizes, axis=-1)

    def near(self, steps: Ints) -> tuple[Ints, Bools]:
        """(targets, steps) The context's targets that many steps away, and which of them count."""
        batch, chosen = self.batch, np.flatnonzero(self.batch.is_context)
        if not len(chosen):
            return np.zeros((len(batch), len(steps)), np.intp), np.zeros(
                (len(batch), len(steps)), bool
            )
        before = batch.ends[chosen].searchsorted(batch.starts, "right")[:, None]
        after = batch.starts[chosen].searchsorted(batch.ends)[:, None] - 1
        wanted = np.where(steps < 0, before, after) + steps
        others = chosen.take(wanted, mode="clip")
        kept = (
            (wanted >= 0) & (wanted < len(chosen)) & (self.entries[others] != self.entries[:, None])
        )
        return others, kept & (batch.documents[others] == batch.documents[:, None])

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
        return WindowSums(self)

    @cached_property
    def document(self) -> "DocumentSums":
        return DocumentSums(self.batch, self.idf, self.word_embeddings)


class WindowSums:
    """For each target, the weighted sum of the embeddings of the other words near it."""

    # The sum is shrunk by this much, so that a few words say less than many.
    padding = 0.3

    def __init__(self, context: Context) -> None:
        sentences, self._embeddings = context.batch.sentences, context.word_embeddings
        self._others, kept = context.near(_STEPS)
        self._weights = np.sqrt(context.idf)[self._others] * _NEARNESS * kept
        self._weights[sentences[self._others] != sentences[:, None]] *= OTHER_SENTENCE
        self.vectors = unit_rows(
            weighted_sums(self._embeddings, self._others, self._weights), self.padding
        )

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
