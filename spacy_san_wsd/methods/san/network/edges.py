"""The network's weighted edges: the thesaurus's relations, and links through its glosses."""

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.networks.kinds import FIRST_RELATION, Kinds
from spacy_san_wsd.methods.san.matrices import as_shares, matrix, strongest, with_values
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.thesaurus.tables import Thesaurus

EDGES_PER_NODE = 40


def relation_edges(thesaurus: Thesaurus) -> csr_array:
    """The paper's ETF·INF weights (equations 5 to 7), with the whole thesaurus as the network."""
    relations, size = thesaurus.relations, len(thesaurus.synsets)
    sources = relations.targets.owners()
    types = Kinds.of(relations).types[FIRST_RELATION + relations.kinds]
    type_count = int(types.max(initial=0)) + 1
    groups, group_of_edge, alike = np.unique(
        sources * type_count + types, return_inverse=True, return_counts=True
    )
    edge_type_frequency = alike[group_of_edge] / relations.targets.lengths()[sources]
    inverse_node_frequency = np.log((size + 1) / np.bincount(groups % type_count)[types])
    weights = edge_type_frequency * inverse_node_frequency
    return matrix(weights, sources, relations.targets.values, (size, size))


def specificity(mentions: csr_array) -> Floats:
    """High for a synset that few glosses mention."""
    return np.log1p(mentions.shape[0] / (1 + mentions.sum(axis=0)))


def outgoing(
    relations: csr_array, mentions: csr_array, specific: Floats, mentioned_by: csr_array
) -> csr_array:
    """A node's output goes in equal parts along the three kinds of link that it has."""
    weighted = with_values(mentions, mentions.data * specific[mentions.indices])
    edges = as_shares(relations) + as_shares(weighted) + as_shares(mentioned_by)
    return as_shares(strongest(edges, EDGES_PER_NODE))
