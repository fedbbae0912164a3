"""The kinds of edge in a network: three of its own, and then the thesaurus's relations."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.relations import HYPERNYM_KINDS, inverse
from spacy_san_wsd.thesaurus.tables import Relations

# Between a word and its sense, between two senses of a word, and between a sense and a gloss word.
WORD_SENSE, COMPETING, GLOSS, FIRST_RELATION = range(4)
_OWN_NAMES = ("word", "competing_sense", "gloss_word")

# The paper's WordNet 2 did not yet tell instances from other hyponyms.
_TAXONOMY = (*HYPERNYM_KINDS, *map(inverse, HYPERNYM_KINDS))


@dataclass(frozen=True, eq=False)
class EdgeKinds:
    names: list[str]
    inverses: Ints  # The kind of the edge that leads back.
    types: Ints  # Section 3.2: a hypernym and a hyponym edge are weighted as one type.
    signs: Floats  # Section 3.2: antonyms and competing senses inhibit.

    @classmethod
    def of(cls, relations: Relations) -> "EdgeKinds":
        given = relations.kind_names.tolist()
        names = [*_OWN_NAMES, *given]
        inverses = [FIRST_RELATION + given.index(inverse(name)) for name in given]
        types = np.arange(len(names))
        taxonomy = np.isin(names, _TAXONOMY)
        types[taxonomy] = taxonomy.argmax()
        signs = np.where(np.array(names) == "antonym", -1.0, 1.0)
        signs[COMPETING] = -1
        return cls(names, np.array([*range(FIRST_RELATION), *inverses]), types, signs)

    def __len__(self) -> int:
        return len(self.names)
