"""All that a sentence's network may grow into."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san_paper.kinds import FIRST_RELATION, GLOSS, WORD_SENSE, EdgeKinds
from spacy_san_wsd.storage.arrays import Ints, Ragged
from spacy_san_wsd.thesaurus.glosses import definition_entries
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True, eq=False)
class Graph:
    """Its items are the thesaurus's synsets and, if glosses are used, its entries after them."""

    thesaurus: Thesaurus
    kinds: EdgeKinds
    neighbours: Ragged  # What expanding each item adds to a network.
    neighbour_kinds: Ints  # Parallel to `neighbours.values`.
    components: Ints  # Items of different components have no path between them.

    @classmethod
    def of(cls, thesaurus: Thesaurus, neighbours: Ragged, kinds: Ints) -> "Graph":
        arrays = (np.ones(len(kinds)), neighbours.values, neighbours.offsets)
        matrix = csr_array(arrays, shape=(len(neighbours),) * 2, copy=True)
        _, components = connected_components(matrix, directed=False)
        return cls(thesaurus, EdgeKinds.of(thesaurus.relations), neighbours, kinds, components)

    @property
    def has_entries(self) -> bool:
        return len(self.neighbours) > len(self.thesaurus.synsets)


def relation_graph(thesaurus: Thesaurus) -> Graph:
    """Section 3: a sense leads to every sense that it has a relation with."""
    relations = thesaurus.relations
    return Graph.of(thesaurus, relations.targets, relations.kinds + FIRST_RELATION)


def gloss_graph(knowledge: Knowledge, *, with_relations: bool) -> Graph:
    """Sections 2.3 and 5.1: a sense leads to its gloss words, and they to their senses."""
    thesaurus = knowledge.thesaurus
    synset_count = len(thesaurus.synsets)
    glosses = knowledge.table(
        Ragged,
        "definition-entries",
        lambda plain: definition_entries(plain.thesaurus, range(len(plain.thesaurus.synsets))),
        lambda known, _: known.followed_by(definition_entries(thesaurus, knowledge.user_synsets)),
    )
    senses, relations = thesaurus.entries.senses, thesaurus.relations
    links = [
        (glosses.owners(), synset_count + glosses.values, GLOSS),
        (synset_count + senses.owners(), thesaurus.senses.synset[senses.values], WORD_SENSE),
    ]
    columns = [np.broadcast_arrays(*link) for link in links]
    if with_relations:
        targets = relations.targets
        columns.append((targets.owners(), targets.values, relations.kinds + FIRST_RELATION))
    sources, items, kinds = np.hstack(columns).astype(np.int32)
    item_count = synset_count + len(senses)
    return Graph.of(
        thesaurus,
        Ragged.grouped(sources, items, item_count),
        Ragged.grouped(sources, kinds, item_count).values,
    )
