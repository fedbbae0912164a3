"""Row-by-row operations. No row's result depends on another row, or so on the batch."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from, owners

# Rows at a time, few enough that the gathered copies stay in the processor's cache.
CHUNK = 512


def chunks(end: int, start: int = 0) -> Iterator[slice]:
    return (slice(at, min(at + CHUNK, end)) for at in range(start, end, CHUNK))


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, with less overhead on a short text."""
    ordered = np.sort(keys)
    found = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    return found, found.searchsorted(keys)


def matrix(values: Any, rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Values that share a cell are added up."""
    cells = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    return csr_array((cells, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def with_values(links: csr_array, values: Floats) -> csr_array:
    return csr_array((values.astype(np.float32), links.indices, links.indptr), shape=links.shape)


def as_shares(links: csr_array) -> csr_array:
    """Each row scaled to add up to 1."""
    return with_values(links, links.data / links.sum(axis=1)[owners(links.indptr)])


def strongest(links: csr_array, count: int) -> csr_array:
    """Each row's `count` largest values, which must be positive. The earlier one wins a tie."""
    rows = owners(links.indptr)
    # Positive floats sort as their bits do, so one integer sorts by row and then by value.
    order = np.argsort(rows << 32 | ~links.data.view(np.uint32), kind="stable")
    kept = np.sort(order[np.arange(len(rows)) - links.indptr[rows] < count])
    offsets = offsets_from(np.minimum(np.diff(links.indptr), count)).astype(np.int32)
    return csr_array((links.data[kept], links.indices[kept], offsets), shape=links.shape)


def unit_rows(vectors: Floats, padding: float = 0.0) -> Floats:
    """Rows of length 1. With `padding`, a row that is short beside it stays short."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / (lengths + np.float32(padding + 1e-12))[:, None]


def as_bytes(vectors: Floats, scale: float) -> NDArray[np.int8]:
    return np.clip(np.rint(vectors * scale), -127, 127).astype(np.int8)


def paired_dots(left: Any, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[left_rows[i]] · right[right_rows[i]]` for each `i`."""
    dots = np.empty(len(left_rows), np.float32)
    for part in chunks(len(dots)):
        gathered = left[left_rows[part]].astype(np.float32, copy=False)
        dots[part] = np.einsum("ij,ij->i", gathered, right.take(right_rows[part], axis=0))
    return dots
