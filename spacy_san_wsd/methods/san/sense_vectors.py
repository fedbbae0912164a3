"""Vectors for the senses that have been seen, such as the centroid of their contexts."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.priors import parents
from spacy_san_wsd.methods.san.vectors import as_bytes, paired_dots
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.tables import Thesaurus

BYTE_SCALE = 250


@dataclass(frozen=True, eq=False)
class SenseVectors:
    vectors: NDArray[np.int8]
    sense_rows: Ints
    sibling_rows: Ints  # For each synset, the row of an unseen sense that has it as parent.

    @classmethod
    def of_senses(cls, thesaurus: Thesaurus, senses: Ints, vectors: Floats) -> "SenseVectors":
        """Every other sense has a zero vector."""
        rows = np.zeros(len(thesaurus.senses), np.int32)
        rows[senses] = np.arange(len(senses)) + 1
        return cls(as_bytes(np.pad(vectors, ((1, 0), (0, 0))), BYTE_SCALE), rows, rows[:0])

    def extended(self, knowledge: Knowledge) -> "SenseVectors":
        """With a row for each of the user's senses as well."""
        thesaurus = knowledge.thesaurus
        parent = parents(thesaurus)[thesaurus.senses.synset[len(self.sense_rows) :]]
        rows = np.pad(self.sibling_rows, (0, len(thesaurus.synsets)))[parent]
        return replace(self, sense_rows=np.concatenate([self.sense_rows, rows]))

    def of(self, senses: Ints) -> Floats:
        return self.vectors[self.sense_rows[senses]] / BYTE_SCALE

    def dots(self, senses: Ints, vectors: Floats, rows: Ints) -> Floats:
        return paired_dots(self.vectors, self.sense_rows[senses], vectors, rows) / BYTE_SCALE


def build_centroids(
    thesaurus: Thesaurus, senses: Ints, vectors: Floats, shrinkage: float
) -> SenseVectors:
    """The mean of the vectors seen with each sense, plus those of its synset and its siblings.

    It is as if `shrinkage` zero vectors had been seen too, so a few uses say less than many.
    Row 0 is all zeros. The other rows belong to the parents, synsets and senses that were seen.
    """
    from spacy_san_wsd.methods.san.sparse import matrix

    parent = parents(thesaurus)
    synset = thesaurus.senses.synset
    means = np.zeros((1, vectors.shape[1]), np.int8)
    sense_rows = np.zeros(len(synset), np.int32)
    level_rows = []
    for nodes in (parent[synset], synset, np.arange(len(synset))):
        seen, first, node_of_use, uses = np.unique(nodes[senses], True, True, True)
        weights = 1 / (uses + shrinkage)[node_of_use]
        averaging = matrix(weights, node_of_use, np.arange(len(senses)), (len(seen), len(senses)))
        rows = np.zeros(max(len(parent), len(synset)), np.int32)
        rows[seen] = len(means) + np.arange(len(seen))
        # Each level adds its own mean to that of the level above.
        level = averaging @ vectors
        level += means[sense_rows[senses[first]]] / np.float32(BYTE_SCALE)
        means = np.vstack([means, as_bytes(level, BYTE_SCALE)])
        sense_rows = np.where(rows[nodes] > 0, rows[nodes], sense_rows)
        level_rows.append(rows)
    return SenseVectors(means, sense_rows, level_rows[0][: len(parent)])
