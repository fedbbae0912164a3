"""Encoding all the glosses and labelled text.

Each part is cached as it is finished, so that an interrupted build resumes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.san.labelled import Labelled
from spacy_san_wsd.methods.san.vectors import as_bytes
from spacy_san_wsd.storage.arrays import offsets_from, owners
from spacy_san_wsd.storage.cache import cached
from spacy_san_wsd.thesaurus.glosses import lemmas_and_definitions
from spacy_san_wsd.thesaurus.tables import Thesaurus

BYTE_SCALE = 400
SENTENCES_IN_PART = 2000

Sentences = Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False)
class EncodedPart:
    vectors: NDArray[np.int8]


def gloss_sentences(thesaurus: Thesaurus, synsets: range) -> Sentences:
    """Each synset as "its lemmas: its definition"."""
    return [(words, f": {text}") for words, text in lemmas_and_definitions(thesaurus, synsets)]


def read_glosses(encoder: Encoder, thesaurus: Thesaurus) -> NDArray[np.int8]:
    synsets, vectors = range(len(thesaurus.synsets)), []
    for start in tqdm(synsets[::SENTENCES_IN_PART], "Encoding definitions"):
        sentences = gloss_sentences(thesaurus, synsets[start : start + SENTENCES_IN_PART])
        vectors.append(_cached_part(encoder, sentences, None))
    return np.vstack(vectors)


def read_labelled(encoder: Encoder, uses: Labelled) -> NDArray[np.int8]:
    """Each use as its word's vector and then its sentence's."""
    corpus, words, offsets = uses.corpus, uses.batch.words, uses.corpus.sentence_offsets
    wanted = np.zeros(len(words), bool)
    wanted[uses.batch.starts[uses.targets]] = True
    # A part is a document, so that a fold of the corpus can reuse it, or else many lone sentences.
    parts = corpus.document_offsets
    if len(parts) == len(offsets):
        parts = np.append(parts[:-1:SENTENCES_IN_PART], parts[-1])
    # All labelled words are stored, so that another thesaurus can reuse the parts.
    labelled = corpus.labelled()
    vectors = [np.zeros((0, 2 * encoder.dimensions), np.int8)]
    for first, last in tqdm(list(pairwise(parts)), "Encoding labelled text"):
        span = slice(offsets[first], offsets[last])
        if wanted[span].any():
            sentences = [words[start:end] for start, end in pairwise(offsets[first : last + 1])]
            stored = np.flatnonzero(labelled[span])
            vectors.append(_cached_part(encoder, sentences, stored.tolist())[wanted[span][stored]])
    return np.vstack(vectors)


def _cached_part(
    encoder: Encoder, sentences: Sentences, chosen: list[int] | None
) -> NDArray[np.int8]:
    """The vectors of the chosen words with their sentences, or else of the sentences alone."""

    def read() -> EncodedPart:
        encoding = encoder.encode(sentences)
        vectors = encoding.sentences
        if chosen is not None:
            sentence_of_word = owners(offsets_from(list(map(len, sentences))))
            vectors = np.hstack([encoding.words[chosen], vectors[sentence_of_word[chosen]]])
        return EncodedPart(as_bytes(vectors, BYTE_SCALE))

    inputs = (encoder.fingerprint, sentences, chosen)
    # Copied, since each mapped array holds a file open.
    return cached(EncodedPart, "encoded/part", inputs, read).vectors.copy()
