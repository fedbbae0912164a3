"""Section 3.2: a weight for each of a network's edges."""

import numpy as np

from spacy_san_wsd.methods.networks.network import Network
from spacy_san_wsd.storage.arrays import Floats, Ints


def initial_weights(network: Network) -> Floats:
    """-1 for an inhibitory edge and 1 for an activatory one."""
    return network.kinds.signs[network.edges.kinds]


def etf_inf_weights(network: Network) -> Floats:
    """Equation 5."""
    sources, targets, kinds = network.edges
    types, shape = network.kinds.types[kinds], (len(network.kinds), len(network))
    # outgoing[type, node] is how many edges of that type leave that node.
    cells = types * len(network) + sources
    outgoing = np.bincount(cells, network.copies[targets], shape[0] * shape[1]).reshape(shape)
    etf = edge_type_frequency(outgoing, types, sources)
    return initial_weights(network) * etf * inverse_node_frequency(outgoing, types, network.copies)


def edge_type_frequency(outgoing: Floats, types: Ints, sources: Ints) -> Floats:
    """Equation 6."""
    return outgoing[types, sources] / outgoing.sum(axis=0)[sources]


def inverse_node_frequency(outgoing: Floats, types: Ints, copies: Floats) -> Floats:
    """Equation 7."""
    nodes_with_type = np.einsum("tn,n->t", outgoing > 0, copies)
    return np.log((copies.sum() + 1) / np.maximum(nodes_with_type, 1))[types]


WEIGHTINGS = {"etf_inf": etf_inf_weights, "none": initial_weights}
