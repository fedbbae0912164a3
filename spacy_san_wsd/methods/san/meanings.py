"""Coarse groups of senses: from the usage notes, or else by how alike the senses are."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from spacy_san_wsd.corpora.usage import notes_hash
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.definitions import DefinitionVectors, load_definition_vectors
from spacy_san_wsd.methods.san.network import load_network
from spacy_san_wsd.methods.san.notes import UNRATED, load_ratings
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.methods.san.word_vectors import vectors_hash
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints

# Between the vectors of one group. From 0.55 to this, the rule agrees with the notes about equally
# often, and a wrong join does more harm than a missed one.
LEAST_COSINE = 0.65


@dataclass(frozen=True, eq=False)
class GroupTable:
    groups: Ints  # For each sense, the commonest member of its group.


def load_groups(knowledge: Knowledge) -> Ints:
    """Each sense's group, as its commonest member. A user's own sense is a group by itself."""
    return knowledge.table(
        GroupTable,
        "groups",
        _build,
        lambda table, _: GroupTable(np.append(table.groups, knowledge.user_senses)),
        (knowledge.counts_key, notes_hash(), vectors_hash()),
    ).groups


class Meanings:
    """Each table is loaded when it is first needed."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._senses = knowledge, knowledge.thesaurus.senses
        self.group_of = lru_cache(2**16)(self._group_of)

    def vectors(self, synsets: Ints) -> Floats:
        return unit_rows(self._definitions.of(synsets))

    def derive_groups(self, senses: Ints, groups: Ints) -> Ints:
        """In rank order, each sense whose group is -1 joins the one that it is most like on
        average, or starts a new one."""
        groups, likeness = groups.copy(), self._likeness(senses)
        for place in np.flatnonzero(groups < 0):
            others = set(groups[groups >= 0].tolist())
            means = [(likeness[place, groups == other].mean(), other) for other in others]
            groups[place] = max([(LEAST_COSINE, senses[place]), *means])[1]
        return groups

    def _group_of(self, key: str) -> str:
        sense = self._senses.by_key.get(key)
        return key if sense is None else self._senses.keys[self._groups[sense]]

    def _likeness(self, senses: Ints) -> Floats:
        """Two individuals that share a name are never one meaning, however alike."""
        synsets = self._senses.synset[senses]
        vectors, is_individual = self.vectors(synsets), self._individuals[synsets]
        return (vectors @ vectors.T) * ~(is_individual | is_individual[:, None])

    @cached_property
    def _groups(self) -> Ints:
        return load_groups(self._knowledge)

    @cached_property
    def _definitions(self) -> DefinitionVectors:
        return load_definition_vectors(self._knowledge, load_network(self._knowledge))

    @cached_property
    def _individuals(self) -> Bools:
        return self._knowledge.thesaurus.relations.individuals()


def _build(knowledge: Knowledge) -> GroupTable:
    entries, ratings = knowledge.thesaurus.entries, load_ratings(knowledge)
    noted, meanings = np.where(ratings.ratings == UNRATED, -1, ratings.groups), Meanings(knowledge)
    groups = np.arange(len(noted), dtype=np.int32)
    for entry in np.flatnonzero(entries.senses.lengths() > 1).tolist():
        senses = entries.senses[entry]
        own = meanings.derive_groups(senses, noted[senses])
        groups[senses] = senses[(own == own[:, None]).argmax(axis=1)]
    return GroupTable(groups)
