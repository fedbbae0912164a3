"""Topic links: how like a sense's labelled surroundings the present ones are."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.centroids import Centroids, build_centroids
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.labelled import corpus_uses, example_uses
from spacy_san_wsd.methods.san.network import Network, load_network
from spacy_san_wsd.storage.arrays import Floats

SHRINKAGE = 5


@dataclass(frozen=True, eq=False)
class TopicTable:
    window: Centroids
    document: Centroids


class Topics:
    features = ("window_topic", "document_topic")

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        table = knowledge.table(
            TopicTable,
            "topics",
            lambda plain: _build(plain, load_network(plain, network.with_glosses)),
            lambda table, _: TopicTable(
                table.window.extended(knowledge), table.document.extended(knowledge)
            ),
            (knowledge.corpus.fingerprint, network.with_glosses),
        )
        self._window, self._document = table.window, table.document

    def measure(self, context: Context) -> Floats:
        senses, owners, document = context.senses, context.owners, context.document
        near = self._window.dots(senses, context.window.vectors, owners)
        far = self._document.dots(senses, document.vectors, document.rows[owners])
        return np.array([near, far])

    def credit(self, context: Context, target: int, weights: Floats) -> Floats:
        senses = context.senses[context.candidates_of(target)]
        near = context.window.credit(target, self._window.of(senses))
        far = context.document.credit(target, self._document.of(senses))
        return weights[0] * near + weights[1] * far


def _build(knowledge: Knowledge, network: Network) -> TopicTable:
    corpus, examples = corpus_uses(knowledge), example_uses(knowledge)
    in_corpus, in_examples = Context(corpus.batch, network), Context(examples.batch, network)
    windows = np.vstack(
        [in_corpus.window.vectors[corpus.targets], in_examples.window.vectors[examples.targets]]
    )
    senses = np.concatenate([corpus.senses, examples.senses])
    # A document counts once for a sense, however often it uses it.
    uses = np.unique(np.stack([corpus.senses, in_corpus.document.rows[corpus.targets]]), axis=1)
    return TopicTable(
        build_centroids(knowledge.thesaurus, senses, windows, SHRINKAGE),
        build_centroids(
            knowledge.thesaurus, uses[0], in_corpus.document.vectors[uses[1]], SHRINKAGE
        ),
    )
