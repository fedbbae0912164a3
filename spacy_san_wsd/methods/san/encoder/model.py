"""Running the encoder: a vector for each word and each sentence."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.san.encoder.files import ModelFiles
from spacy_san_wsd.methods.san.sparse import sums_by_row
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from
from spacy_san_wsd.storage.cache import files_hash

# In the model's own word pieces. A longer sentence is read in windows that overlap.
WINDOW, OVERLAP = 126, 32
PIECES_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class Encoding:
    words: Floats  # (words, dimensions) Unit vectors, for all the sentences end to end.
    sentences: Floats  # (sentences, dimensions)


@dataclass(frozen=True)
class _Sequence:
    pieces: list[int]
    words: list[int]  # Each piece's word, or -1.
    sentence: int


class Encoder:
    def __init__(self, files: ModelFiles) -> None:
        # Recent builds report to their makers unless this is set before they start.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        self.fingerprint = (files_hash(files.onnx), files_hash(files.tokenizer))
        options = onnxruntime.SessionOptions()
        # A pool of threads does not survive a fork. spaCy's `n_process` uses the other cores.
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(
                str(files.onnx), options, providers=["CPUExecutionProvider"]
            )
            self._tokenizer = _plain_tokenizer(files.tokenizer)
        except Exception as error:  # Neither library has a narrower base class.
            raise InputError(
                f"Cannot open the encoder {files.onnx} ({error}). Get a fresh copy of it."
            ) from error
        self._special_pieces = self._tokenizer.encode("").ids
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.dimensions = self._run([_Sequence([0], [0], 0)]).shape[1]

    def encode(self, sentences: Sequence[Sequence[str]]) -> Encoding:
        """A quantised model's output depends on what is run together, so give one document."""
        offsets = offsets_from(list(map(len, sentences)))
        windows = sorted(self._windows(sentences, offsets), key=lambda window: len(window.pieces))
        # The last row takes the pieces that belong to no word.
        words = np.zeros((offsets[-1] + 1, self.dimensions), np.float32)
        pooled = np.zeros((len(sentences), self.dimensions), np.float32)
        for group in _groups(windows):
            states = self._run(group)
            _add(words, np.concatenate([window.words for window in group]), states)
            _add(pooled, _sentence_of_piece(group), states)
        return Encoding(unit_rows(words[:-1]), unit_rows(pooled))

    def encode_pieces(self, texts: Sequence[list[int]]) -> Floats:
        """A unit vector for each short text that is given as word pieces."""
        opening, closing = self._special_pieces[:1], self._special_pieces[1:]
        runs = [_Sequence(opening + pieces + closing, [], n) for n, pieces in enumerate(texts)]
        pooled = np.zeros((len(texts), self.dimensions), np.float32)
        for group in _groups(sorted(runs, key=lambda run: len(run.pieces))):
            _add(pooled, _sentence_of_piece(group), self._run(group))
        return unit_rows(pooled)

    def _windows(self, sentences: Sequence[Sequence[str]], offsets: Ints) -> Iterator[_Sequence]:
        opening, closing = self._special_pieces[:1], self._special_pieces[1:]
        pieces_of = cache(self._pieces)
        for sentence, words in enumerate(sentences):
            split = list(map(pieces_of, words))
            pieces = list(chain.from_iterable(split))
            first = int(offsets[sentence])
            places = [place for place, word in enumerate(split, first) for _ in word]
            for start in range(0, max(len(pieces) - OVERLAP, 1), WINDOW - OVERLAP):
                part = slice(start, start + WINDOW)
                yield _Sequence(
                    opening + pieces[part] + closing,
                    [-1] * len(opening) + places[part] + [-1] * len(closing),
                    sentence,
                )

    def _pieces(self, word: str) -> list[int]:
        # Some vocabularies mark a word's start by its space.
        text = " " + word.encode(errors="replace").decode()
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def _run(self, windows: Sequence[_Sequence]) -> Floats:
        """(pieces, dimensions) For all the windows end to end."""
        sizes = np.array([len(window.pieces) for window in windows])
        mask = np.arange(sizes.max()) < sizes[:, None]
        pieces = np.zeros(mask.shape, np.int64)
        pieces[mask] = np.concatenate([window.pieces for window in windows])
        feed: dict[str, Any] = {
            "input_ids": pieces,
            "attention_mask": mask.astype(np.int64),
            "token_type_ids": np.zeros_like(pieces),
        }
        return self._session.run(None, {name: feed[name] for name in self._inputs})[0][mask]


def _plain_tokenizer(file: Path) -> Any:
    """One that neither pads nor cuts, and for which "[SEP]" in a text is just text."""
    from tokenizers import Tokenizer

    plain: dict[str, Any] = {"padding": None, "truncation": None, "added_tokens": []}
    tokenizer: Any = Tokenizer.from_str(json.dumps(json.loads(file.read_bytes()) | plain))
    # Version 1 encodes only once compiled. Python 3.10 has only the versions before it.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _groups(windows: Sequence[_Sequence]) -> Iterator[list[_Sequence]]:
    """Runs of windows of about one length, so that little is padding."""
    group: list[_Sequence] = []
    for window in windows:
        size = len(window.pieces)
        if group and (size * len(group) > PIECES_AT_ONCE or size > 1.25 * len(group[0].pieces)):
            yield group
            group = []
        group.append(window)
    if group:
        yield group


def _sentence_of_piece(group: Sequence[_Sequence]) -> Ints:
    return np.repeat(
        [window.sentence for window in group], [len(window.pieces) for window in group]
    )


def _add(totals: Floats, rows: Ints, vectors: Floats) -> None:
    distinct, place = np.unique(rows, return_inverse=True)
    totals[distinct] += sums_by_row(vectors, place, len(distinct))
