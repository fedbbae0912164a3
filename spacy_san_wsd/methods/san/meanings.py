"""Coarse groups of senses: from the usage notes, or else by how alike the senses are."""

from functools import cached_property, lru_cache

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.definitions import DefinitionVectors, load_definition_vectors
from spacy_san_wsd.methods.san.network import load_network
from spacy_san_wsd.methods.san.notes import UNRATED, RatingTable, load_ratings
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints

LEAST_COSINE = 0.7  # Between the vectors of one group. It agrees best with the notes' groups.


class Meanings:
    """Each table is loaded when it is first needed."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._thesaurus = knowledge, knowledge.thesaurus
        self.group_of = lru_cache(2**16)(self._group_of)
        self._groups = lru_cache(2**12)(self._groups_of)

    @cached_property
    def _ratings(self) -> RatingTable:
        return load_ratings(self._knowledge)

    @cached_property
    def _definitions(self) -> DefinitionVectors:
        return load_definition_vectors(self._knowledge, load_network(self._knowledge))

    def vectors(self, synsets: Ints) -> Floats:
        return unit_rows(self._definitions.of(synsets))

    def _group_of(self, key: str) -> str:
        """The key of the group's commonest member. A user's own sense is a group by itself."""
        sense = self._thesaurus.senses.by_key.get(key)
        if sense is None or sense in self._knowledge.user_senses:
            return key
        return self._thesaurus.senses.keys[self._groups(self._thesaurus.senses.entry[sense])[sense]]

    def _groups_of(self, entry: int) -> dict[int, int]:
        senses = self._knowledge.base.entries.senses[entry]
        is_noted = self._ratings.ratings[senses] != UNRATED
        groups = np.where(is_noted, self._ratings.groups[senses], -1)
        groups = self.derive_groups(senses, groups).tolist()
        return {
            sense: int(senses[groups.index(group)])
            for sense, group in zip(senses.tolist(), groups, strict=True)
        }

    def derive_groups(self, senses: Ints, groups: Ints) -> Ints:
        """In rank order, each sense whose group is -1 joins the one that it is most like on
        average, or starts a new one."""
        groups = groups.copy()
        if len(senses) > 1 and (groups < 0).any():
            likeness = self._likeness(senses)
            for place in np.flatnonzero(groups < 0):
                others = np.unique(groups[groups >= 0]).tolist()
                means = [(likeness[place, groups == other].mean(), other) for other in others]
                groups[place] = max([(LEAST_COSINE, senses[place]), *means])[1]
        return groups

    def _likeness(self, senses: Ints) -> Floats:
        """Two individuals that share a name are never one meaning, however alike."""
        synsets = self._thesaurus.senses.synset[senses]
        vectors, is_individual = self.vectors(synsets), self._individuals[synsets]
        return (vectors @ vectors.T) * ~(is_individual | is_individual[:, None])

    @cached_property
    def _individuals(self) -> Bools:
        return self._thesaurus.relations.individuals()
