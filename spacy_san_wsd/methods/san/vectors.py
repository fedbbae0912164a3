"""Operations on dense rows. No row's result depends on another row, or so on the batch."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.storage.arrays import Floats, Ints

# Rows at a time, few enough that the gathered copies stay in the processor's cache.
CHUNK = 512


def chunks(end: int, start: int = 0, size: int = CHUNK) -> Iterator[slice]:
    return (slice(at, min(at + size, end)) for at in range(start, end, size))


def unit_rows(vectors: Floats, padding: float = 0.0) -> Floats:
    """Rows of length 1. With `padding`, a row that is short beside it stays short."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / (lengths + np.float32(padding + 1e-12))[:, None]


def as_bytes(vectors: Floats, scale: float) -> NDArray[np.int8]:
    scaled = vectors * scale
    return np.rint(scaled.clip(-127, 127, out=scaled), out=scaled).astype(np.int8)


def paired_dots(left: Any, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[left_rows[i]] · right[right_rows[i]]` for each `i`."""
    dots = np.empty(len(left_rows), np.float32)
    for part in chunks(len(dots)):
        gathered = left[left_rows[part]].astype(np.float32, copy=False)
        dots[part] = np.einsum("ij,ij->i", gathered, right.take(right_rows[part], axis=0))
    return dots


def terms_of_dots(vectors: Floats, weights: Floats, padding: float, directions: Floats) -> Floats:
    """(directions, vectors) What each adds to the padded unit sum's product with a direction."""
    return (directions @ vectors.T) * weights / (np.linalg.norm(weights @ vectors) + padding)


def weighted_sums(vectors: Floats, rows: Ints, weights: Floats) -> Floats:
    """`weights[i] @ vectors[rows[i]]` for each `i`."""
    sums = np.empty((len(rows), vectors.shape[1]), np.float32)
    for part in chunks(len(rows), size=CHUNK // 8):
        sums[part] = (weights[part, None] @ vectors.take(rows[part], axis=0))[:, 0]
    return sums
