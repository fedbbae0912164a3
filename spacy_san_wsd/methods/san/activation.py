"""A node's activation vector: where activation stands two pulses after it left that node."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, vstack

from spacy_san_wsd.methods.san.network import (
    ACTIVE_NODES,
    LEVEL_BITS,
    TOP_LEVEL,
    Activations,
    unpack,
)
from spacy_san_wsd.methods.san.sparse import strongest, with_values
from spacy_san_wsd.methods.san_paper import equations
from spacy_san_wsd.storage.arrays import Floats, owners

OWN_ACTIVATION = 1.5
HUB_DAMPING = 0.8

_ROWS_AT_ONCE = 2048


def spread(starts: csr_array, edges: csr_array) -> csr_array:
    """The activation left by two pulses from each row of `starts`.

    A node's output is shared among its edges, so a pulse weakens at every step. Keeping only the
    most active nodes takes the place of the paper's threshold.
    """

    def pulses(rows: slice) -> csr_array:
        first = equations.activation(edges.T, starts[rows].T)
        return OWN_ACTIVATION * starts[rows] + first.T + equations.activation(edges.T, first).T

    return _most_active(pulses, starts.shape[0])


def hub_damping(activation: csr_array) -> Floats:
    """A factor for each node, small for one that is active whatever the source."""
    return np.maximum(activation.sum(axis=0), 1e-3) ** -HUB_DAMPING


def damped(activation: csr_array, damping: Floats) -> csr_array:
    return _unit(with_values(activation, np.sqrt(activation.data * damping[activation.indices])))


def blend(probabilities: csr_array, vectors: csr_array) -> csr_array:
    """A word node's activation vector: its senses', weighted by their probabilities."""
    return _unit(_most_active(lambda rows: probabilities[rows] @ vectors, probabilities.shape[0]))


def pack(vectors: csr_array) -> Activations:
    packed = np.zeros((vectors.shape[0], ACTIVE_NODES), np.uint32)
    levels = np.rint(vectors.data * TOP_LEVEL).astype(np.uint32)
    filled = np.arange(ACTIVE_NODES) < np.diff(vectors.indptr)[:, None]
    packed[filled] = vectors.indices.astype(np.uint32) << LEVEL_BITS | levels
    return packed


def as_matrix(packed: Activations, node_count: int) -> csr_array:
    nodes, levels = unpack(packed)
    offsets = np.arange(len(packed) + 1) * ACTIVE_NODES
    return csr_array((levels.ravel(), nodes.ravel(), offsets), shape=(len(packed), node_count))


def _most_active(activate: Callable[[slice], csr_array], row_count: int) -> csr_array:
    parts = (
        strongest(activate(slice(start, start + _ROWS_AT_ONCE)), ACTIVE_NODES)
        for start in range(0, max(row_count, 1), _ROWS_AT_ONCE)
    )
    return vstack(list(parts), format="csr")


def _unit(vectors: csr_array) -> csr_array:
    lengths = np.sqrt(with_values(vectors, vectors.data**2).sum(axis=1))
    return with_values(vectors, vectors.data / lengths[owners(vectors.indptr)])
