"""Topic links: how like a sense's labelled surroundings the present ones are."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.labelled import corpus_uses, example_uses
from spacy_san_wsd.methods.san.means import Means, build_means
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.storage.cache import cached

SHRINKAGE = 5


@dataclass(frozen=True, eq=False)
class TopicTable:
    window: Means
    document: Means


class Topics:
    signals = ("window_topic", "document_topic")

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        inputs = (network.key, knowledge.corpus.fingerprint)
        table = cached(TopicTable, "topics", inputs, lambda: _build(knowledge, network))
        self._window = table.window.for_senses(knowledge)
        self._document = table.document.for_senses(knowledge)

    def measure(self, scene: Scene) -> Floats:
        senses, owners, document = scene.senses, scene.owners, scene.document
        near = self._window.dots(senses, scene.window.vectors, owners)
        far = self._document.dots(senses, document.vectors, document.groups[owners])
        return np.array([near, far])

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        senses = scene.senses[scene.rivals_of(target)]
        near = scene.window.credit(target, self._window.of(senses))
        far = scene.document.credit(target, self._document.of(senses))
        return weights[0] * near + weights[1] * far


def _build(knowledge: Knowledge, network: Network) -> TopicTable:
    corpus, examples = corpus_uses(knowledge), example_uses(knowledge)
    in_corpus, in_examples = Scene(corpus.batch, network), Scene(examples.batch, network)
    windows = np.vstack(
        [in_corpus.window.vectors[corpus.targets], in_examples.window.vectors[examples.targets]]
    )
    senses = np.concatenate([corpus.senses, examples.senses])
    # A document counts once for a sense, however often it uses it.
    uses = np.unique(np.stack([corpus.senses, in_corpus.document.groups[corpus.targets]]), axis=1)
    return TopicTable(
        build_means(knowledge.base, senses, windows, SHRINKAGE),
        build_means(knowledge.base, uses[0], in_corpus.document.vectors[uses[1]], SHRINKAGE),
    )
