"""Whether a word is written as its sense is: "Turkey" or "turkey"."""

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats


class Capitals:
    signals = ("capital_missing", "capital_present")

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        self._capitalised = knowledge.thesaurus.senses.capitalised

    def measure(self, scene: Scene) -> Floats:
        batch = scene.batch
        words = [batch.words[start] for start in batch.starts.tolist()]
        lower = np.array([word.islower() for word in words])
        # A capital says nothing at the start of a sentence, or in a word that is all capitals.
        title = np.array([word[:1].isupper() and not word.isupper() for word in words])
        title &= batch.starts > batch.sentence_offsets[batch.sentences]
        capitalised = self._capitalised[scene.senses]
        return (np.array([lower, title])[:, scene.owners] & capitalised).astype(np.float32)
