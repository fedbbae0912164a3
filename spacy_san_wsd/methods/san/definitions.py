"""A vector for each synset, from the words of its definition and those of its neighbours'."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network import Network, load_network
from spacy_san_wsd.methods.san.vectors import as_bytes, paired_dots, unit_rows
from spacy_san_wsd.methods.san.word_vectors import BYTE_SCALE, vectors_hash, word_vectors
from spacy_san_wsd.storage.arrays import Floats, Ints, Rows
from spacy_san_wsd.thesaurus.glosses import lemmas_and_definitions, words_of
from spacy_san_wsd.thesaurus.tables import Thesaurus

BORROWED = 1.5  # A synset's neighbours together count this much beside its own definition.


@dataclass(frozen=True, eq=False)
class DefinitionVectors:
    vectors: Rows  # Of unit length, as bytes.
    mean: Floats  # What all definitions had in common.
    word_similarity: Floats  # Each sense against its own lemma's word vector.

    def of(self, synsets: Ints) -> Floats:
        return self.vectors[synsets] / np.float32(BYTE_SCALE)


def load_definition_vectors(knowledge: Knowledge, network: Network) -> DefinitionVectors:
    return knowledge.table(
        DefinitionVectors,
        "definition-vectors",
        lambda plain: _build(load_network(plain, network.with_glosses)),
        lambda table, _: _extend(table, network),
        (knowledge.counts_key, network.with_glosses, vectors_hash()),
    )


def spread_along_edges(own: Floats, network: Network) -> Floats:
    """Two pulses, so that a short definition is filled out by its neighbours'."""
    from spacy_san_wsd.methods.san.building import edge_matrix

    edges = BORROWED * edge_matrix(network.table, network.size)
    return unit_rows(own + edges @ unit_rows(own + edges @ own))


def with_added_synsets(known: Rows, own: Floats, network: Network, scale: float) -> Rows:
    """`own` is for the synsets that come after the known ones. `scale` is that of the bytes."""
    from spacy_san_wsd.methods.san.building import edge_matrix

    edges = BORROWED * edge_matrix(network.table, network.size)[len(known) :]
    near = np.unique(edges.indices)
    neighbours = known.followed_by(as_bytes(own, scale))[near] / np.float32(scale)
    return known.followed_by(as_bytes(unit_rows(own + edges[:, near] @ neighbours), scale))


def _build(network: Network) -> DefinitionVectors:
    own = _own_vectors(network.thesaurus, range(network.size))
    mean = own.mean(axis=0)
    vectors = Rows.of(as_bytes(spread_along_edges(unit_rows(own - mean), network), BYTE_SCALE))
    return DefinitionVectors(vectors, mean, _word_similarity(network.thesaurus, vectors, 0))


def _extend(table: DefinitionVectors, network: Network) -> DefinitionVectors:
    own = _own_vectors(network.thesaurus, range(len(table.vectors), network.size))
    vectors = with_added_synsets(table.vectors, unit_rows(own - table.mean), network, BYTE_SCALE)
    added = _word_similarity(network.thesaurus, vectors, len(table.word_similarity))
    return DefinitionVectors(vectors, table.mean, np.concatenate([table.word_similarity, added]))


def _own_vectors(thesaurus: Thesaurus, synsets: range) -> Floats:
    glosses = lemmas_and_definitions(thesaurus, synsets)
    return unit_rows(word_vectors().sums([words_of(" ".join(gloss)) for gloss in glosses]))


def _word_similarity(thesaurus: Thesaurus, vectors: Rows, first_sense: int) -> Floats:
    """A word's vector leans toward the sense that is commonest in today's text."""
    entries, rows = np.unique(thesaurus.senses.entry[first_sense:], return_inverse=True)
    words = word_vectors().sums([words_of(thesaurus.entries.lemmas[entry]) for entry in entries])
    synsets = thesaurus.senses.synset[first_sense:]
    return paired_dots(vectors, synsets, unit_rows(words), rows) / np.float32(BYTE_SCALE)
