"""The paper's equations, each for all the nodes or edges at once."""

from typing import Any

import numpy as np

from spacy_san_wsd.storage.arrays import Floats, Ints


def activation(weights: Any, outputs: Any) -> Any:
    """Equation 2: a node gets the weighted outputs of the nodes that have an edge to it.

    `weights[k, j]` is the edge from j to k. Either argument may be a sparse matrix.

    >>> activation(np.array([[0, 0.5], [1, 0]]), np.array([1, 4])).tolist()
    [2.0, 1.0]
    """
    return weights @ outputs


def drop_inactive(levels: Floats, threshold: float) -> bool:
    """Equation 3's first case, in place. Returns whether any node is still active.

    >>> levels = np.array([0.1, 0.6])
    >>> drop_inactive(levels, 0.5), levels.tolist()
    (True, [0.0, 0.6])
    """
    (inactive,) = (levels < threshold).nonzero()
    levels[inactive] = 0
    return len(inactive) < len(levels)


def distance_factor(pulse: int) -> float:
    """Equation 3's second case weakens the output of each pulse by this.

    >>> distance_factor(0), distance_factor(3)
    (1.0, 0.25)
    """
    return 1 / (pulse + 1)


def fan_out(neighbours: Floats, node_count: int) -> Floats:
    """Equation 4: a node with many neighbours passes on less.

    >>> fan_out(np.array([1, 5]), 10).tolist()
    [0.9, 0.5]
    """
    return 1 - neighbours / node_count


def edge_weight(etf: Floats, inf: Floats, sign: Floats | int = 1) -> Floats:
    """Equation 5, with the sign of an inhibitory edge.

    >>> edge_weight(np.array([0.5]), np.array([3]), -1).tolist()
    [-1.5]
    """
    return sign * etf * inf


def edge_type_frequency(edges_of_type: Floats | Ints, edges: Floats | Ints) -> Floats:
    """Equation 6, ETF: the part of a node's outgoing edges that are of this edge's type.

    >>> edge_type_frequency(np.array([3]), np.array([4])).tolist()
    [0.75]
    """
    return np.divide(edges_of_type, edges)


def inverse_node_frequency(nodes_with_type: Floats | Ints, node_count: int) -> Floats:
    """Equation 7, INF: high for a type of edge that few nodes have.

    >>> inverse_node_frequency(np.array([1, 10]), 9).round(2).tolist()
    [2.3, 0.0]
    """
    return np.log((node_count + 1) / nodes_with_type)
