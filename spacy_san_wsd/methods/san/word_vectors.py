"""The one table of static word vectors that the package ships. `training.word_vectors` makes it."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged, Strings
from spacy_san_wsd.storage.cache import files_hash
from spacy_san_wsd.storage.tables import from_arrays
from spacy_san_wsd.thesaurus.forms import normalise

VECTORS_FILE = Path(__file__).with_name("weights") / "word_vectors.npz"
BYTE_SCALE = 250
CONTINUATION = "##"  # It marks a piece that does not start its word.
LONGEST_WORD = 40  # Letters beyond this are ignored, which keeps the cost linear.

_RUN = re.compile("[a-z0-9]+")


@dataclass(frozen=True, eq=False)
class WordVectors:
    """A row for each common word, and for the pieces that other words are spelt with."""

    vocabulary: Strings
    vectors: NDArray[np.int8]  # Of unit length.
    weights: Floats  # Near 0 for "the", and near 1 for a rare word.

    def embed(self, words: Sequence[str]) -> tuple[Floats, Ints]:
        """A weighted vector for each distinct word, and each word's row among those."""
        distinct = dict.fromkeys(words)
        row_of = {word: row for row, word in enumerate(distinct)}
        pieces = Ragged.of(list(map(self._pieces, distinct)))
        scales = self.weights[pieces.values] / pieces.lengths()[pieces.owners()] / BYTE_SCALE
        weighted = self.vectors[pieces.values] * scales.astype(np.float32)[:, None]
        rows = np.fromiter(map(row_of.__getitem__, words), np.intp, len(words))
        return _row_sums(weighted, pieces), rows

    def sums(self, texts: Sequence[Sequence[str]]) -> Floats:
        """The sum of each text's weighted vectors."""
        from spacy_san_wsd.methods.san.sparse import matrix

        vectors, rows = self.embed([word for text in texts for word in text])
        owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        return matrix(1, owners, rows, (len(texts), len(vectors))) @ vectors

    @cached_property
    def _pieces(self) -> Callable[[str], list[int]]:
        row_of = {piece: row for row, piece in enumerate(self.vocabulary.tolist())}

        @lru_cache(2**16)
        def pieces(word: str) -> list[int]:
            if (row := row_of.get(word.lower())) is not None:
                return [row]
            runs = _RUN.findall(normalise(word[:LONGEST_WORD]))
            # The empty piece has a zero vector.
            return [row_of[piece] for run in runs for piece in split(run, row_of)] or [row_of[""]]

        return pieces


def split(word: str, vocabulary: Container[str]) -> Iterator[str]:
    """WordPiece: the longest known piece first. Every letter and digit is a piece.

    >>> list(split("unfit", {"u", "un", "##f", "##fit"}))
    ['un', '##fit']
    """
    mark = ""
    while word:
        end = next(end for end in range(len(word), 0, -1) if mark + word[:end] in vocabulary)
        yield mark + word[:end]
        mark, word = CONTINUATION, word[end:]


def _row_sums(vectors: Floats, pieces: Ragged) -> Floats:
    """Most words are one piece, and `reduceat` is slow on short runs."""
    sums, lengths = vectors[pieces.offsets[:-1]], pieces.lengths()
    for step in range(1, lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > step)
        sums[longer] += vectors[pieces.offsets[longer] + step]
    return sums


@cache
def word_vectors() -> WordVectors:
    with np.load(VECTORS_FILE) as arrays:
        return from_arrays(WordVectors, arrays)


@cache
def vectors_hash() -> str:
    return files_hash(VECTORS_FILE)
