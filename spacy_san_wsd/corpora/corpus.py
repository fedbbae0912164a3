"""Tagged text as columns. Saved pipelines hold SemCor in this form."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.storage.arrays import Bools, Column, Ints, Strings, offsets_from
from spacy_san_wsd.storage.tables import content_hash


class Word(NamedTuple):
    text: str  # A multiword expression is one word, with spaces in it.
    lemma: str  # Empty if the corpus gives none.
    tag: int
    label: str


@dataclass(frozen=True, eq=False)
class Corpus:
    fingerprint: str
    words: Column
    lemmas: Column
    tags: Ints
    # SemCor: the word's sense keys, with spaces between. Evaluation XML: its instance id.
    labels: Column
    sentence_offsets: Ints  # Into the words.
    document_offsets: Ints  # Into the sentences.
    document_ids: Strings

    @property
    def document_word_offsets(self) -> Ints:
        return self.sentence_offsets[self.document_offsets]

    def labelled(self) -> Bools:
        """Which words have a label."""
        return (np.diff(self.labels.vocabulary.offsets) > 0)[self.labels.codes]

    def select(self, documents: Ints | list[int]) -> "Corpus":
        """A corpus of some of the documents."""
        sentences = [
            np.arange(self.document_offsets[document], self.document_offsets[document + 1])
            for document in documents
        ]
        bounds = self.document_word_offsets
        words = np.concatenate([np.arange(bounds[d], bounds[d + 1]) for d in documents])
        return _with_fingerprint(
            Corpus(
                "",
                replace(self.words, codes=self.words.codes[words]),
                replace(self.lemmas, codes=self.lemmas.codes[words]),
                self.tags[words],
                replace(self.labels, codes=self.labels.codes[words]),
                offsets_from(np.diff(self.sentence_offsets)[np.concatenate(sentences)]),
                offsets_from(list(map(len, sentences))),
                Strings.of(self.document_ids[document] for document in documents),
            )
        )


class CorpusBuilder:
    """Collects a corpus a sentence at a time."""

    def __init__(self) -> None:
        self._columns: tuple[list, ...] = tuple([] for _ in Word._fields)
        self._sentence_lengths: list[int] = []
        self._document_lengths: list[int] = []
        self._document_ids: list[str] = []

    def start_document(self, document_id: str) -> None:
        self._document_ids.append(document_id)
        self._document_lengths.append(0)

    def add_sentence(self, words: list[Word]) -> None:
        if not words:
            return
        for column, values in zip(self._columns, zip(*words, strict=True), strict=True):
            column.extend(values)
        self._sentence_lengths.append(len(words))
        self._document_lengths[-1] += 1

    def build(self) -> Corpus:
        texts, lemmas, tags, labels = self._columns
        return _with_fingerprint(
            Corpus(
                "",
                _narrow_column(texts),
                _narrow_column(lemmas),
                np.array(tags, np.int8),
                _narrow_column(labels),
                offsets_from(self._sentence_lengths),
                offsets_from(self._document_lengths),
                Strings.of(self._document_ids),
            )
        )


def _narrow_column(strings: list[str]) -> Column:
    """Nearly all of a stored corpus is its codes, and two bytes are mostly enough for one."""
    column = Column.of(strings)
    return replace(column, codes=column.codes.astype(np.min_scalar_type(len(column.vocabulary))))


def _with_fingerprint(corpus: Corpus) -> Corpus:
    return replace(corpus, fingerprint=content_hash(corpus))
