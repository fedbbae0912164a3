"""Sparse matrices, for building tables. SciPy is slow to import, so scoring does without it."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from, owners, pair_keys


def matrix(values: Any, rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Values that share a cell are added up."""
    cells = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    return csr_array((cells, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def with_values(links: csr_array, values: Floats) -> csr_array:
    return csr_array((values.astype(np.float32), links.indices, links.indptr), shape=links.shape)


def normalised(links: csr_array) -> csr_array:
    """Each row scaled to add up to 1."""
    return with_values(links, links.data / links.sum(axis=1)[owners(links.indptr)])


def strongest(links: csr_array, count: int) -> csr_array:
    """Each row's `count` largest values, which must be positive. The earlier one wins a tie."""
    rows = owners(links.indptr)
    # Positive floats sort as their bits do, so one integer sorts by row and then by value.
    order = np.argsort(pair_keys(rows, ~links.data.view(np.uint32)), kind="stable")
    kept = np.sort(order[np.arange(len(rows)) - links.indptr[rows] < count])
    offsets = offsets_from(np.minimum(np.diff(links.indptr), count)).astype(np.int32)
    return csr_array((links.data[kept], links.indices[kept], offsets), shape=links.shape)


def sums_by_row(vectors: Floats, rows: Ints, row_count: int) -> Floats:
    """The sum of the vectors that belong to each row."""
    return matrix(1, rows, np.arange(len(rows)), (row_count, len(rows))) @ vectors
