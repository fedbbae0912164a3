"""Section 3.2: a weight for each of a network's edges."""

import numpy as np

from spacy_san_wsd.methods.san_paper.equations import (
    edge_type_frequency,
    edge_weight,
    inverse_node_frequency,
)
from spacy_san_wsd.methods.san_paper.network import GrownNetwork
from spacy_san_wsd.storage.arrays import Floats, Ints


def initial_weights(network: GrownNetwork) -> Floats:
    """-1 for an inhibitory edge and 1 for an activatory one."""
    return network.kinds.signs[network.edges.kinds]


def etf_inf_weights(network: GrownNetwork) -> Floats:
    sources, targets, kinds = network.edges
    types, copies = network.kinds.types[kinds], network.copies
    alike = _edges_alike(network, types)
    etf = edge_type_frequency(alike, np.bincount(sources, copies[targets])[sources])
    # Each edge counts for its share of its node, so a node's edges of one type add up to 1.
    nodes = np.bincount(types, copies[sources] * copies[targets] / alike).round()
    inf = inverse_node_frequency(np.maximum(nodes, 1), network.node_count)[types]
    return edge_weight(etf, inf, initial_weights(network))


def _edges_alike(network: GrownNetwork, types: Ints) -> Floats:
    """For each edge, how many edges of its type leave its node."""
    sources, targets, _ = network.edges
    cells = sources * len(network.kinds) + types
    # Number each (node, type) group by one of its edges, which is faster than sorting.
    some_edge = np.empty(len(network) * len(network.kinds), np.int32)
    some_edge[cells] = np.arange(len(cells), dtype=np.int32)
    groups = some_edge[cells].astype(np.intp)
    return np.bincount(groups, network.copies[targets])[groups]


WEIGHTINGS = {"etf_inf": etf_inf_weights, "none": initial_weights}
