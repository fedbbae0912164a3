"""A node's pattern: where its activation stands after two pulses."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, vstack

from spacy_san_wsd.methods.san.matrices import strongest, with_values
from spacy_san_wsd.methods.san.network.patterns import (
    ACTIVE_NODES,
    LEVEL_BITS,
    TOP_LEVEL,
    Patterns,
    unpack,
)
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
        first = starts[rows] @ edges
        return OWN_ACTIVATION * starts[rows] + first + first @ edges

    return _most_active(pulses, starts.shape[0])


def hub_damping(activation: csr_array) -> Floats:
    """A factor for each node, small for one that is active whatever the source."""
    return np.maximum(activation.sum(axis=0), 1e-3) ** -HUB_DAMPING


def damped(activation: csr_array, damping: Floats) -> csr_array:
    return _unit(with_values(activation, np.sqrt(activation.data * damping[activation.indices])))


def blend(shares: csr_array, patterns: csr_array) -> csr_array:
    """A word node's pattern, from its senses' patterns and shares."""
    return _unit(_most_active(lambda rows: shares[rows] @ patterns, shares.shape[0]))


def pack(patterns: csr_array) -> Patterns:
    packed = np.zeros((patterns.shape[0], ACTIVE_NODES), np.uint32)
    levels = np.rint(patterns.data * TOP_LEVEL).astype(np.uint32)
    filled = np.arange(ACTIVE_NODES) < np.diff(patterns.indptr)[:, None]
    packed[filled] = patterns.indices.astype(np.uint32) << LEVEL_BITS | levels
    return packed


def as_matrix(packed: Patterns, node_count: int) -> csr_array:
    nodes, levels = unpack(packed)
    offsets = np.arange(len(packed) + 1) * ACTIVE_NODES
    return csr_array((levels.ravel(), nodes.ravel(), offsets), shape=(len(packed), node_count))


def _most_active(activate: Callable[[slice], csr_array], row_count: int) -> csr_array:
    parts = (
        strongest(activate(slice(start, start + _ROWS_AT_ONCE)), ACTIVE_NODES)
        for start in range(0, max(row_count, 1), _ROWS_AT_ONCE)
    )
    return vstack(list(parts), format="csr")


def _unit(patterns: csr_array) -> csr_array:
    lengths = np.sqrt(with_values(patterns, patterns.data**2).sum(axis=1))
    return with_values(patterns, patterns.data / lengths[owners(patterns.indptr)])
