"""The network as scoring reads it: each node's activation vector and embedding, from the cache."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.priors import idf
from spacy_san_wsd.methods.san.vectors import chunks
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged, Rows
from spacy_san_wsd.thesaurus.tables import Thesaurus

# (rows, ACTIVE_NODES) Sparse activation vectors. Each cell packs a node and its level.
Activations = NDArray[np.uint32]

ACTIVE_NODES = 128
LEVEL_BITS = 10
TOP_LEVEL = 2**LEVEL_BITS - 1
BYTE_SCALE = 250  # An embedding is stored as bytes, at this many steps to the unit.


@dataclass(frozen=True, eq=False)
class NetworkTable:
    """It has a row for each synset, and one for each entry with several senses."""

    activations: Rows
    embeddings: Rows
    mean_embedding: Floats  # Over running text.
    synset_rows: Ints
    entry_rows: Ints  # An entry with one sense shares its synset's row.
    parents: Ints  # Each synset's.
    kinds: Ints  # Each synset's ancestor at about the level of "vehicle".
    own_overlaps: Floats  # Each sense's activation vector against its entry's.
    # The rest is for explanations, and for joining the user's senses to the network.
    edges: Ragged
    edge_weights: Floats
    mentions: Ragged  # The synsets that each gloss uses.
    specificity: Floats
    damping: Floats


@dataclass(frozen=True, eq=False)
class Network:
    thesaurus: Thesaurus
    table: NetworkTable
    idf: Floats  # For each entry.
    with_glosses: bool

    @property
    def size(self) -> int:
        return len(self.table.synset_rows)


def load_network(knowledge: Knowledge, with_glosses: bool = True) -> Network:
    # Building needs SciPy, which is too slow to import on a warm start.
    def build(plain: Knowledge) -> NetworkTable:
        from spacy_san_wsd.methods.san.building import build_network

        return build_network(plain, with_glosses)

    def extend(table: NetworkTable, knowledge: Knowledge) -> NetworkTable:
        from spacy_san_wsd.methods.san.building import with_user_senses

        return with_user_senses(table, knowledge, with_glosses)

    inputs = (knowledge.counts_key, with_glosses)
    table = knowledge.table(NetworkTable, "network", build, extend, inputs)
    return Network(knowledge.thesaurus, table, idf(knowledge), with_glosses)


def unpack(packed: Activations) -> tuple[Ints, Floats]:
    """The nodes and their levels. An unused cell is node 0 at level 0."""
    levels = (packed.view(np.int32) & TOP_LEVEL).astype(np.float32)
    levels *= 1 / TOP_LEVEL
    return (packed >> LEVEL_BITS).astype(np.intp), levels


def overlaps(activations: Any, first_rows: Ints, second_rows: Ints) -> Floats:
    """The dot product of each pair of activation vectors."""
    found = np.empty(len(first_rows), np.float32)
    for part in chunks(len(found)):
        # Once sorted, a node that both vectors hold lies in two cells side by side.
        cells = np.sort(np.hstack([activations[first_rows[part]], activations[second_rows[part]]]))
        left, right = cells[:, :-1], cells[:, 1:]
        products = (left & TOP_LEVEL) * (right & TOP_LEVEL) * ((left ^ right) <= TOP_LEVEL)
        found[part] = products.sum(axis=1) / TOP_LEVEL**2
    return found
