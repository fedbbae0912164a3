"""Starting activation from a text encoder's reading of the word, its sentence and its document."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.encoder.files import ModelFiles
from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.san.encoder.readings import BYTE_SCALE
from spacy_san_wsd.methods.san.encoder.table import EncoderTable, build_table, user_glosses
from spacy_san_wsd.methods.san.network.network import Network, Rows
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.methods.san.vectors import paired_dots, unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from, ranges
from spacy_san_wsd.storage.cache import cached


class Encoded:
    signals = ("word_gloss", "document_gloss", "mapped_gloss", "departure")

    def __init__(self, knowledge: Knowledge, network: Network, files: ModelFiles) -> None:
        self._encoder = encoder = Encoder(files)
        inputs = (network.key, knowledge.corpus.fingerprint, encoder.fingerprint)
        self._table = table = cached(
            EncoderTable, "encoder", inputs, lambda: build_table(knowledge, network, encoder)
        )
        extended = knowledge.thesaurus is not knowledge.base
        self._glosses = Rows(
            table.glosses, user_glosses(table, network, encoder) if extended else None
        )

    def measure(self, scene: Scene) -> Floats:
        """Each document is encoded by itself, so that its batch cannot change its senses."""
        batch = scene.batch
        signals = np.zeros((len(self.signals), len(scene.rivals)), np.float32)
        bounds = scene.owners.searchsorted(batch.document_targets).tolist()
        for document, (start, end) in enumerate(pairwise(bounds)):
            if start < end:
                signals[:, start:end] = self._measure_document(scene, document, slice(start, end))
        return signals

    def _measure_document(self, scene: Scene, document: int, rivals: slice) -> Floats:
        targets, rows = np.unique(scene.owners[rivals], return_inverse=True)
        words, sentences, whole = self._read(scene.batch, document, targets)
        mapped = np.hstack([words, sentences]) @ self._table.learnt_map
        against_glosses = [
            paired_dots(self._glosses, scene.synsets[rivals], vectors, rows) / BYTE_SCALE
            for vectors in (words, whole.repeat(len(words), axis=0), mapped)
        ]
        # A user's sense has no labelled uses, so this signal is neither for it nor against it.
        known = scene.senses[rivals] < len(self._table.usual_departure)
        senses = scene.senses[rivals] * known
        departure = self._table.departures.dots(senses, words, rows)
        departure -= self._table.usual_departure[senses]
        return np.array([*against_glosses, departure * known])

    def _read(self, batch: Batch, document: int, targets: Ints) -> tuple[Floats, Floats, Floats]:
        """A vector for each target, for each target's sentence, and for the document."""
        first, last = batch.document_offsets[document : document + 2]
        offsets = batch.sentence_offsets[first : last + 1]
        read = self._encoder.encode([batch.words[start:end] for start, end in pairwise(offsets)])
        lengths = batch.ends[targets] - batch.starts[targets]
        words = read.words[ranges(batch.starts[targets] - offsets[0], lengths)]
        return (
            unit_rows(np.add.reduceat(words, offsets_from(lengths)[:-1])),
            read.sentences[batch.sentences[targets] - first],
            unit_rows(np.diff(offsets).astype(np.float32)[None] @ read.sentences),
        )
