"""Section 3.2: a weight for each of a network's edges."""

import numpy as np

from spacy_san_wsd.methods.networks.network import Network
from spacy_san_wsd.storage.arrays import Floats, Ints


def initial_weights(network: Network) -> Floats:
    """-1 for an inhibitory edge and 1 for an activatory one."""
    return network.kinds.signs[network.edges.kinds]


def etf_inf_weights(network: Network) -> Floats:
    """Equation 5."""
    types = network.kinds.types[network.edges.kinds]
    alike = _edges_alike(network, types)
    return (
        initial_weights(network)
        * edge_type_frequency(network, alike)
        * inverse_node_frequency(network, types, alike)
    )


def edge_type_frequency(network: Network, alike: Floats) -> Floats:
    """Equation 6."""
    sources, targets, _ = network.edges
    return alike / np.bincount(sources, network.copies[targets])[sources]


def inverse_node_frequency(network: Network, types: Ints, alike: Floats) -> Floats:
    """Equation 7."""
    sources, targets, _ = network.edges
    # Each edge counts for its share of its node, so a node's edges of one type add up to 1.
    nodes = np.bincount(types, network.copies[sources] * network.copies[targets] / alike).round()
    return np.log((network.node_count + 1) / np.maximum(nodes, 1))[types]


def _edges_alike(network: Network, types: Ints) -> Floats:
    """For each edge, how many edges of its type leave its node."""
    sources, targets, _ = network.edges
    cells = sources * len(network.kinds) + types
    # One edge speaks for each cell, so that the large table is never cleared or summed.
    spokesman = np.empty(len(network) * len(network.kinds), np.int32)
    spokesman[cells] = np.arange(len(cells), dtype=np.int32)
    groups = spokesman[cells].astype(np.intp)
    return np.bincount(groups, network.copies[targets])[groups]


WEIGHTINGS = {"etf_inf": etf_inf_weights, "none": initial_weights}
