"""The network's weighted edges: the thesaurus's relations, and links through its glosses."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.san.sparse import matrix, normalised, strongest, with_values
from spacy_san_wsd.methods.san.vectors import paired_dots
from spacy_san_wsd.methods.san_paper.equations import (
    edge_type_frequency,
    edge_weight,
    inverse_node_frequency,
)
from spacy_san_wsd.methods.san_paper.kinds import FIRST_RELATION, EdgeKinds
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged
from spacy_san_wsd.thesaurus.glosses import possible_entries, tokenise
from spacy_san_wsd.thesaurus.tables import Thesaurus

EDGES_PER_NODE = 40

# For choosing the senses of a gloss's words.
SENSES_GUESSED = 2
SENSES_CONSIDERED = 10
PRIOR_WEIGHT = 0.8
CLOSENESS_WEIGHT = 10
LEAST_PROBABILITY = 0.15


def outgoing(
    relations: csr_array, mentions: csr_array, specific: Floats, mentioned_by: csr_array
) -> csr_array:
    """A node's output goes in equal parts along the three kinds of link that it has."""
    weighted = with_values(mentions, mentions.data * specific[mentions.indices])
    edges = normalised(relations) + normalised(weighted) + normalised(mentioned_by)
    return normalised(strongest(edges, EDGES_PER_NODE))


def relation_edges(thesaurus: Thesaurus) -> csr_array:
    """The paper's ETF·INF weights, with the whole thesaurus as the network."""
    relations, size = thesaurus.relations, len(thesaurus.synsets)
    sources = relations.targets.owners()
    types = EdgeKinds.of(relations).types[FIRST_RELATION + relations.kinds]
    type_count = int(types.max(initial=0)) + 1
    groups, group_of_edge, alike = np.unique(
        sources * type_count + types, return_inverse=True, return_counts=True
    )
    etf = edge_type_frequency(alike[group_of_edge], relations.targets.lengths()[sources])
    inf = inverse_node_frequency(np.bincount(groups % type_count)[types], size)
    return matrix(edge_weight(etf, inf), sources, relations.targets.values, (size, size))


def specificity(mentions: csr_array) -> Floats:
    """High for a synset that few glosses mention."""
    return np.log1p(mentions.shape[0] / (1 + mentions.sum(axis=0)))


@dataclass(frozen=True, eq=False)
class GlossWords:
    """The words of some glosses, on their way to being links to senses."""

    uses: csr_array  # (glosses, words) 1 where the gloss has the word.
    meanings: csr_array  # (words, synsets) The prior of each of the word's senses.

    @classmethod
    def of(cls, thesaurus: Thesaurus, priors: Floats, synsets: range) -> "GlossWords":
        texts = thesaurus.synsets
        words, glosses = tokenise([f"{texts.definitions[s]} {texts.examples[s]}" for s in synsets])
        entries = Ragged.of([possible_entries(thesaurus, word) for word in words])
        senses = thesaurus.entries.senses.take(entries.values)
        uses = matrix(1, glosses.owners(), glosses.values, (len(glosses), len(words)))
        uses.data[:] = 1
        meanings = matrix(
            priors[senses.values],
            entries.owners()[senses.owners()],
            thesaurus.senses.synset[senses.values],
            (len(words), len(texts)),
        )
        return cls(uses, strongest(meanings, SENSES_CONSIDERED))

    def guessed(self) -> csr_array:
        """(glosses, synsets) Each word links to its most common senses."""
        return self.uses @ normalised(strongest(self.meanings, SENSES_GUESSED))

    def resolved(self, embeddings: Floats, synsets: Ints) -> csr_array:
        """Each word links to the senses that lie near the gloss's own synset in the network."""
        options = Ragged(np.arange(self.meanings.nnz), self.meanings.indptr).take(self.uses.indices)
        use = options.owners()
        gloss = Ragged(self.uses.indices, self.uses.indptr).owners()[use]
        meaning = self.meanings.indices[options.values]
        closeness = paired_dots(embeddings, meaning, embeddings, synsets[gloss])
        odds = self.meanings.data[options.values] ** PRIOR_WEIGHT
        odds *= np.exp(CLOSENESS_WEIGHT * closeness)
        probabilities = odds / np.bincount(use, odds)[use]
        kept = (probabilities > LEAST_PROBABILITY) & (meaning != synsets[gloss])
        shape = (len(synsets), self.meanings.shape[1])
        return matrix(probabilities[kept], gloss[kept], meaning[kept], shape)
