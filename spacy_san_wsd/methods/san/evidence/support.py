"""Support: how much of the activation from the other words meets a sense's own pattern."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.matrices import CHUNK
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.pulses import unpack
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats, Ints

# Support well below this is chance.
FLOOR = 0.002


class Support:
    """The mean overlap of a sense's pattern with those of the other words in one scope."""

    signals: tuple[str, ...]
    # Added to the scope's total weight, so that a few words say less than many.
    padding: float

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        self._network = network

    def scopes(self, scene: Scene) -> Ints:
        """Each target's scope."""
        raise NotImplementedError

    def measure(self, scene: Scene) -> Floats:
        scopes, owners = self.scopes(scene), scene.owners
        # Each word is spread once in its scope, however often it occurs there.
        words, word_of_target = np.unique(scopes << 32 | scene.entries, return_inverse=True)
        weights = np.bincount(word_of_target, scene.rarity).astype(np.float32)
        senses, sense_of_rival = np.unique(scopes[owners] << 32 | scene.rows, return_inverse=True)
        received = self._received(words, weights, senses)[sense_of_rival]
        own = weights[word_of_target][owners]
        others = np.bincount(scopes, scene.rarity)[scopes[owners]] - own
        support = np.maximum(received - own * scene.own_overlap, 0) / (others + self.padding)
        return np.log1p(support / FLOOR, dtype=np.float32)[None]

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        scopes = self.scopes(scene)
        context = np.flatnonzero(
            (scopes == scopes[target]) & (scene.entries != scene.entries[target])
        )
        rows, row_of_word = np.unique(scene.word_rows[context], return_inverse=True)
        word_nodes, word_levels = unpack(self._network.patterns[rows])
        rival_patterns = unpack(self._network.patterns[scene.rows[scene.rivals_of(target)]])
        credit = np.zeros((len(rival_patterns[0]), len(scopes)))
        for rival, (nodes, levels) in enumerate(zip(*rival_patterns, strict=True)):
            field = np.bincount(nodes, levels, self._network.size)
            sent = (field[word_nodes] * word_levels).sum(axis=1)[row_of_word]
            sent *= scene.rarity[context] / (scene.rarity[context].sum() + self.padding)
            if sent.any():
                credit[rival, context] = np.log1p(sent.sum() / FLOOR) * sent / sent.sum()
        return weights[0] * credit

    def _received(self, words: Ints, weights: Floats, senses: Ints) -> Floats:
        """`words` holds scopes and entries, and `senses` scopes and rows, each pair in one int."""
        network = self._network
        word_rows, sense_rows = network.entry_rows[words & 0xFFFFFFFF], senses & 0xFFFFFFFF
        scopes, sense_starts = np.unique(senses >> 32, return_index=True)
        word_spans = np.searchsorted(words >> 32, [scopes, scopes + 1]).T.tolist()
        sense_spans = pairwise([*sense_starts.tolist(), len(senses)])
        received = np.empty(len(senses), np.float32)
        field = np.zeros(network.size, np.float32)
        for (first, last), (start, end) in zip(word_spans, sense_spans, strict=True):
            active, levels = unpack(network.patterns[word_rows[first:last]])
            levels *= weights[first:last, None]
            np.add.at(field, active.ravel(), levels.ravel())
            for at in range(start, end, CHUNK):
                part = slice(at, min(at + CHUNK, end))
                nodes, levels = unpack(network.patterns[sense_rows[part]])
                received[part] = np.einsum("ij,ij->i", field.take(nodes), levels)
            field[active] = 0
        return received


class SentenceSupport(Support):
    signals = ("sentence",)
    padding = 1.0

    def scopes(self, scene: Scene) -> Ints:
        return scene.batch.sentences


class DocumentSupport(Support):
    signals = ("document",)
    padding = 10.0

    def scopes(self, scene: Scene) -> Ints:
        return scene.batch.documents
