"""The package's usage notes, matched to a thesaurus by sense key."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.corpora.usage import Note, notes_hash, read_notes
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.tables import Thesaurus

UNRATED = -1
# Roughly how often a sense of each rating is used, beside its word's main one. Last: unrated.
_RELATIVE_FREQUENCIES = np.array([0.02, 0.15, 0.5, 1, 0.15], np.float32)


@dataclass(frozen=True, eq=False)
class RatingTable:
    """For each sense."""

    ratings: Ints
    groups: Ints  # The first sense of its coarse group. With no note, itself.

    @property
    def frequencies(self) -> Floats:
        return _RELATIVE_FREQUENCIES[self.ratings]


def load_ratings(knowledge: Knowledge) -> RatingTable:
    return knowledge.table(RatingTable, "ratings", _build, _extend, notes_hash())


def noted_senses(thesaurus: Thesaurus) -> Iterator[tuple[int, Note]]:
    by_key = thesaurus.senses.by_key
    return ((by_key[note.key], note) for note in read_notes() if note.key in by_key)


def _build(knowledge: Knowledge) -> RatingTable:
    senses = knowledge.thesaurus.senses
    ratings, groups = np.full(len(senses), UNRATED, np.int8), np.arange(len(senses), dtype=np.int32)
    firsts: dict[tuple[int, str], int] = {}
    for sense, note in noted_senses(knowledge.thesaurus):
        ratings[sense] = note.rating
        groups[sense] = firsts.setdefault((senses.entry[sense], note.group), sense)
    return RatingTable(ratings, groups)


def _extend(table: RatingTable, knowledge: Knowledge) -> RatingTable:
    added = knowledge.user_senses
    ratings = np.pad(table.ratings, (0, len(added)), constant_values=UNRATED)
    return RatingTable(ratings, np.append(table.groups, added))
