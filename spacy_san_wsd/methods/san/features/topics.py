"""Topic links: how like a sense's labelled surroundings the present ones are."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.labelled import labelled_uses, uses_key
from spacy_san_wsd.methods.san.network import Network, load_network
from spacy_san_wsd.methods.san.sense_vectors import SenseVectors, build_centroids
from spacy_san_wsd.storage.arrays import Floats

SHRINKAGE = 5


@dataclass(frozen=True, eq=False)
class TopicTable:
    window: SenseVectors
    document: SenseVectors


class Topics:
    features = {"window_topic": Scope.SENTENCE, "document_topic": Scope.DOCUMENT}

    def __init__(self, resources: Resources) -> None:
        knowledge, network, with_notes = (
            resources.knowledge,
            resources.network,
            resources.with_notes,
        )
        table = knowledge.table(
            TopicTable,
            "topics",
            lambda plain: _build(plain, load_network(plain, network.with_glosses), with_notes),
            lambda table, _: TopicTable(
                table.window.extended(knowledge), table.document.extended(knowledge)
            ),
            (uses_key(knowledge, with_notes), network.with_glosses),
        )
        self._window, self._document = table.window, table.document

    def measure(self, context: Context) -> Floats:
        senses, owners, document = context.senses, context.owners, context.document
        near = self._window.dots(senses, context.window.vectors, owners)
        far = self._document.dots(senses, document.vectors, document.rows[owners])
        return np.array([near, far])

    def credit(self, context: Context, target: int) -> Floats:
        senses = context.senses[context.candidates_of(target)]
        near = context.window.credit(target, self._window.of(senses))
        far = context.document.credit(target, self._document.of(senses))
        return context.by_word(np.array([near, far]))


def _build(knowledge: Knowledge, network: Network, with_notes: bool) -> TopicTable:
    sources = labelled_uses(knowledge, with_notes)
    windows = np.vstack([Context(s.batch, network).window.vectors[s.targets] for s in sources])
    senses = np.concatenate([source.senses for source in sources])
    # Only the corpus has whole documents. Each counts once for a sense, however often it uses it.
    corpus, documents = sources[0], Context(sources[0].batch, network).document
    uses = np.unique(np.stack([corpus.senses, documents.rows[corpus.targets]]), axis=1)
    return TopicTable(
        build_centroids(knowledge.thesaurus, senses, windows, SHRINKAGE),
        build_centroids(knowledge.thesaurus, uses[0], documents.vectors[uses[1]], SHRINKAGE),
    )
