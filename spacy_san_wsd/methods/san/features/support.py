"""Features from the spreading: how much of the other words' activation meets a sense's own."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.network import BYTE_SCALE, Network, overlaps, unpack
from spacy_san_wsd.methods.san.vectors import chunks, paired_dots
from spacy_san_wsd.storage.arrays import Floats, Ints, distinct, pair_keys

# Support well below this is chance.
FLOOR = 0.002


class Support:
    """The mean overlap of a sense's activation vector with those of a scope's other words."""

    features: dict[str, Scope]
    # Added to the scope's total weight, so that a few words say less than many.
    padding: float

    def __init__(self, resources: Resources) -> None:
        self._network = resources.network

    def scopes(self, context: Context) -> Ints:
        """Each target's scope."""
        raise NotImplementedError

    def measure(self, context: Context) -> Floats:
        scopes, known = self.scopes(context), context.overlaps_by_scopes
        if (key := scopes.tobytes()) not in known:
            known[key] = _overlaps_within(context, scopes)
        received, weight = known[key]
        return np.log1p(received / (weight + self.padding) / FLOOR, dtype=np.float32)[None]

    def credit(self, context: Context, target: int) -> Floats:
        scopes = self.scopes(context)
        others = np.flatnonzero(
            (scopes == scopes[target]) & (context.word_rows != context.word_rows[target])
        )
        rows, row_of_word = np.unique(context.word_rows[others], return_inverse=True)
        word_nodes, word_levels = unpack(self._network.table.activations[rows])
        candidates = unpack(
            self._network.table.activations[context.rows[context.candidates_of(target)]]
        )
        credit = np.zeros((len(candidates[0]), len(scopes)))
        for candidate, (nodes, levels) in enumerate(zip(*candidates, strict=True)):
            field = np.bincount(nodes, levels, self._network.size)
            sent = (field[word_nodes] * word_levels).sum(axis=1)[row_of_word]
            sent *= context.idf[others] / (context.idf[others].sum() + self.padding)
            if sent.any():
                credit[candidate, others] = np.log1p(sent.sum() / FLOOR) * sent / sent.sum()
        return context.by_word(credit)[None]


class SentenceSupport(Support):
    features = {"sentence": Scope.SENTENCE}
    padding = 1.0

    def scopes(self, context: Context) -> Ints:
        return context.batch.sentences


class DocumentSupport(Support):
    features = {"document": Scope.DOCUMENT}
    padding = 10.0

    def scopes(self, context: Context) -> Ints:
        return context.batch.documents


class Neighbours:
    """How near a sense lies to the words on either side, by their node embeddings."""

    features = {"neighbours": Scope.SENTENCE}

    def __init__(self, resources: Resources) -> None:
        self._embeddings = resources.network.table.embeddings

    def measure(self, context: Context) -> Floats:
        dots = paired_dots(self._embeddings, context.rows, context.window.vectors, context.owners)
        return dots[None] / BYTE_SCALE

    def credit(self, context: Context, target: int) -> Floats:
        embeddings = self._embeddings[context.rows[context.candidates_of(target)]] / BYTE_SCALE
        return context.by_word(context.window.credit(target, embeddings))[None]


def _overlaps_within(context: Context, scopes: Ints) -> tuple[Floats, Floats]:
    """For each candidate, its weighted overlap with the other words of its target's
    scope, and their total weight."""
    network, owners = context.network, context.owners
    # Each word is spread once in its scope, however often it occurs there.
    words, word_of_target = distinct(pair_keys(scopes, context.word_rows))
    weights = np.bincount(word_of_target, context.idf).astype(np.float32)
    senses, sense_of_candidate = distinct(pair_keys(scopes[owners], context.rows))
    received = _received(network, words, weights, senses)[sense_of_candidate]
    # A sense always meets its own word's activation, which says nothing.
    own_overlap = np.where(
        context.sizes[owners] == 1, 1, network.table.own_overlaps[context.senses]
    )
    if (foreign := network.thesaurus.senses.entry[context.senses] != context.entries[owners]).any():
        word_rows = context.word_rows[owners[foreign]]
        own_overlap[foreign] = overlaps(network.table.activations, word_rows, context.rows[foreign])
    own = weights[word_of_target[owners]]
    others = np.bincount(scopes, context.idf)[scopes[owners]] - own
    return np.maximum(received - own * own_overlap, 0), others


def _received(network: Network, words: Ints, weights: Floats, senses: Ints) -> Floats:
    """`words` and `senses` are sorted keys of (scope, row) pairs."""
    activations = network.table.activations
    bounds = np.arange((words[-1] >> 32) + 2, dtype=np.int64) << 32
    word_spans = pairwise(words.searchsorted(bounds).tolist())
    sense_spans = pairwise(senses.searchsorted(bounds).tolist())
    word_rows, sense_rows = words & 0xFFFFFFFF, senses & 0xFFFFFFFF
    received = np.empty(len(senses), np.float32)
    field = np.zeros(network.size, np.float32)
    for (first, last), (start, end) in zip(word_spans, sense_spans, strict=True):
        if start == end:
            continue
        active, levels = unpack(activations[word_rows[first:last]])
        levels *= weights[first:last, None]
        np.add.at(field, active.ravel(), levels.ravel())
        for part in chunks(end, start):
            nodes, levels = unpack(activations[sense_rows[part]])
            received[part] = np.einsum("ij,ij->i", field.take(nodes), levels)
        field[active] = 0
    return received
