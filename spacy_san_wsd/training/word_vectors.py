"""`python -m spacy_san_wsd.training.word_vectors` remakes the package's table of word vectors."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from spacy_san_wsd.corpora.usage import read_notes
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.encoder.files import DEFAULT_MODEL, model_files
from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.san.vectors import as_bytes, unit_rows
from spacy_san_wsd.methods.san.word_vectors import BYTE_SCALE, VECTORS_FILE, WordVectors, split
from spacy_san_wsd.storage.arrays import Floats, Strings
from spacy_san_wsd.storage.tables import to_arrays
from spacy_san_wsd.thesaurus.load import load_thesaurus

FULL_PRECISION = "onnx/model.onnx"
WHOLE_WORDS = 18_000  # Beyond the model's own pieces.
DIMENSIONS = 128
# A word this frequent weighs half as much as a rare one (Arora, Liang and Ma, 2017).
HALF_WEIGHT = 3e-4
WHITENING = 0.7  # 0 keeps each component's variance, and 1 makes them all equal.
GLOSS_WEIGHT = 0.3  # Definitions are less like users' text than the other sources are.


def make_word_vectors(knowledge: Knowledge) -> WordVectors:
    files = model_files(DEFAULT_MODEL, FULL_PRECISION, download=True)
    ids = json.loads(files.tokenizer.read_bytes())["model"]["vocab"]
    counts = _word_counts(knowledge)
    pieces = [piece for piece in ids if re.fullmatch("(##)?[a-z0-9]+", piece)]
    words = [word for word, _ in counts.most_common() if word not in ids][:WHOLE_WORDS]
    spelt = [[ids[piece]] for piece in pieces] + [[ids[p] for p in split(w, ids)] for w in words]
    frequencies = np.array([counts[word] for word in pieces + words]) / counts.total()
    weights = HALF_WEIGHT / (HALF_WEIGHT + frequencies)
    vectors = principal_components(
        Encoder(files).encode_pieces(spelt), frequencies * weights + 1e-6
    )
    return WordVectors(
        Strings.of([*pieces, *words, ""]),
        as_bytes(np.pad(vectors, ((0, 1), (0, 0))), BYTE_SCALE),
        np.append(weights, 0).astype(np.float16),
    )


def principal_components(vectors: Floats, weights: Floats) -> Floats:
    centred = vectors - weights @ vectors / weights.sum()
    variances, axes = np.linalg.eigh((centred * np.sqrt(weights)[:, None]).T @ centred)
    kept = slice(None, -DIMENSIONS - 1, -1)
    return unit_rows(centred @ (axes[:, kept] * variances[kept] ** (-WHITENING / 2)))


def _word_counts(knowledge: Knowledge) -> Counter[str]:
    def count(texts: Sequence[str]) -> Counter[str]:
        return Counter(re.findall("[a-z]+", " ".join(texts).lower()))

    notes = [text for note in read_notes() for text in (*note.examples, *note.clues)]
    counts: Any = count(knowledge.corpus.words.tolist() + notes)
    synsets = knowledge.thesaurus.synsets
    for word, uses in count(synsets.definitions.tolist() + synsets.examples.tolist()).items():
        counts[word] += GLOSS_WEIGHT * uses
    return counts


if __name__ == "__main__":
    arrays: dict[str, Any] = to_arrays(make_word_vectors(Knowledge.of(load_thesaurus())))
    np.savez_compressed(VECTORS_FILE, **arrays)
