"""Opening the cached network. What needs SciPy is imported only if it is to run."""

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network.network import Network, NetworkTable, Rows
from spacy_san_wsd.methods.san.priors import rarity
from spacy_san_wsd.storage.cache import cached


def load_network(knowledge: Knowledge, with_glosses: bool = True) -> Network:
    base, counts = knowledge.base, knowledge.counts
    key = (knowledge.counts_key, with_glosses)

    def build() -> NetworkTable:
        from spacy_san_wsd.methods.san.network.table import build_network

        return build_network(base, counts[: len(base.senses)], with_glosses)

    table = cached(NetworkTable, "network", key, build)
    network = Network(
        knowledge.thesaurus,
        key,
        Rows(table.patterns),
        Rows(table.sketches),
        table.common_sketch,
        np.arange(len(base.synsets)),
        table.entry_rows,
        table.own_overlaps,
        rarity(knowledge.thesaurus, counts),
        table.edges,
        table.edge_weights,
        table.mentions,
    )
    if knowledge.thesaurus is base:
        return network
    from spacy_san_wsd.methods.san.network.joining import with_user_senses

    return with_user_senses(network, table, knowledge, with_glosses)
