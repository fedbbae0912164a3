"""Support: how much of the activation from the other words meets a sense's own pattern."""

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.patterns import unpack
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
        received, weight = scene.meetings.within(self.scopes(scene))
        return np.log1p(received / (weight + self.padding) / FLOOR, dtype=np.float32)[None]

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        scopes = self.scopes(scene)
        context = np.flatnonzero(
            (scopes == scopes[target]) & (scene.word_rows != scene.word_rows[target])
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
