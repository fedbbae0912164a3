"""Finding the words and expressions of some docs that can have a sense."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Token

from spacy_san_wsd.corpora.tags import OTHER, TAG_OF_PENN
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.storage.arrays import Ints
from spacy_san_wsd.thesaurus.forms import entries_of, normalise
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True, eq=False)
class Targets:
    batch: Batch
    positions: Ints  # (words,) Each word's token in its doc.

    def spans(self) -> list[tuple[int, int]]:
        return [(i, i + 1) for i in self.positions[self.batch.starts].tolist()]

    def tokens(self) -> list[tuple[int, ...]]:
        return [(i,) for i in self.positions[self.batch.starts].tolist()]


class TargetFinder:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus

    def find(self, docs: Sequence[Doc]) -> Targets:
        tokens: list[Token] = []
        sentences, documents, starts, entries = [0], [0], [], []
        for doc in docs:
            for sentence in doc.sents:
                tokens += [token for token in sentence if not token.is_space]
                if len(tokens) > sentences[-1]:
                    sentences.append(len(tokens))
            documents.append(len(sentences) - 1)
        for word, token in enumerate(tokens):
            if token.pos_ in POS_NAMES:
                pos = POS_NAMES.index(token.pos_)
                for entry in entries_of(self._thesaurus, normalise(token.lemma_), pos)[:1]:
                    starts.append(word)
                    entries.append(entry)
        candidates = self._thesaurus.entries.senses.take(np.array(entries, np.int64))
        batch = Batch(
            [token.text for token in tokens],
            np.array([TAG_OF_PENN.get(token.tag_, OTHER) for token in tokens], np.int8),
            np.array(sentences),
            np.array(documents),
            np.array(starts, np.int64),
            np.array(starts, np.int64) + 1,
            candidates,
            np.zeros(len(candidates.values), np.float32),
        )
        return Targets(batch, np.array([token.i for token in tokens], np.int64))

    def why_not(self, token: Token) -> str:
        return "It is not a content word that the thesaurus has."
