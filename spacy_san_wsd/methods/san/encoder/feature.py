"""Features from a text encoder's reading of the word, its sentence and its document."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.encoder.encoding import BYTE_SCALE
from spacy_san_wsd.methods.san.encoder.files import ModelFiles
from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.san.encoder.table import EncoderTable, build_table, with_user_senses
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.labelled import uses_key
from spacy_san_wsd.methods.san.network import load_network
from spacy_san_wsd.methods.san.vectors import paired_dots, unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from, ranges


class EncoderFeatures:
    features = {
        "word_gloss": Scope.SENTENCE,
        "document_gloss": Scope.DOCUMENT,
        "mapped_gloss": Scope.SENTENCE,
        "residual": Scope.SENTENCE,
    }

    def __init__(self, resources: Resources, files: ModelFiles) -> None:
        knowledge, network, with_notes = (
            resources.knowledge,
            resources.network,
            resources.with_notes,
        )
        self._encoder = encoder = Encoder(files)
        self._table = knowledge.table(
            EncoderTable,
            "encoder",
            lambda plain: build_table(
                plain, load_network(plain, network.with_glosses), with_notes, encoder
            ),
            lambda table, _: with_user_senses(table, network, encoder),
            (uses_key(knowledge, with_notes), network.with_glosses, encoder.fingerprint),
        )

    def measure(self, context: Context) -> Floats:
        """Each document is encoded by itself, so that its batch cannot change its senses."""
        batch = context.batch
        features = np.zeros((len(self.features), len(context.senses)), np.float32)
        bounds = context.owners.searchsorted(batch.document_targets).tolist()
        for document, (start, end) in enumerate(pairwise(bounds)):
            if start < end:
                features[:, start:end] = self._measure_document(
                    context, document, slice(start, end)
                )
        return features

    def _measure_document(self, context: Context, document: int, own: slice) -> Floats:
        targets, rows = np.unique(context.owners[own], return_inverse=True)
        words, sentences, whole = self._read(context.batch, document, targets)
        mapped = np.hstack([words, sentences]) @ self._table.projection
        against_glosses = [
            paired_dots(self._table.glosses, context.synsets[own], vectors, rows) / BYTE_SCALE
            for vectors in (words, whole.repeat(len(words), axis=0), mapped)
        ]
        # A user's sense has no labelled uses, so this feature is neither for it nor against it.
        known = context.senses[own] < len(self._table.usual_residual)
        senses = context.senses[own] * known
        residual = self._table.residuals.dots(senses, words, rows)
        residual -= self._table.usual_residual[senses]
        return np.array([*against_glosses, residual * known])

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
