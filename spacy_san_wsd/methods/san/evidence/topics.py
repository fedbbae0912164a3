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


@dataclass(frozen=True, eq=False)
class TopicTable:
    window: Means
    document: Means


class Topics:
    signals = ("window_topic", "document_topic")

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        inputs = (network.key, knowledge.corpus.fingerprint)
        table = cached(TopicTable, "topics", inputs, lambda: _build(knowledge, network))
        self._means = (table.window.for_senses(knowledge), table.document.for_senses(knowledge))

    def measure(self, scene: Scene) -> Floats:
        return np.stack(
            [
                means.dots(scene.senses, around.vectors, around.groups[scene.owners])
                for means, around in zip(self._means, (scene.window, scene.document), strict=True)
            ]
        )

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        senses = scene.senses[scene.rivals_of(target)]
        parts = zip(weights, self._means, (scene.window, scene.document), strict=True)
        return np.sum([w * near.credit(target, means.of(senses)) for w, means, near in parts], 0)


def _build(knowledge: Knowledge, network: Network) -> TopicTable:
    corpus, examples = corpus_uses(knowledge), example_uses(knowledge)
    in_corpus, in_examples = Scene(corpus.batch, network), Scene(examples.batch, network)
    windows = np.vstack(
        [in_corpus.window.vectors[corpus.targets], in_examples.window.vectors[examples.targets]]
    )
    senses = np.concatenate([corpus.senses, examples.senses])
    # A document counts once for a sense, however often it uses it.
    uses = np.unique(np.stack([corpus.senses, corpus.batch.documents[corpus.targets]]), axis=1)
    return TopicTable(
        build_means(knowledge.base, senses, windows),
        build_means(knowledge.base, uses[0], in_corpus.document.vectors[uses[1]]),
    )
