"""What sort of thing a word usually stands for, as far as finding names and phrases needs it."""

from functools import lru_cache

from spacy_san_wsd.candidates.lexicon import MEMO_SIZE, Lexicon
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB

_CONCRETE = {"noun.artifact", "noun.location", "noun.object", "noun.body", "noun.substance"}
_ABSTRACT = {"noun.act", "noun.attribute", "noun.cognition", "noun.process", "noun.state"}
_MASS = {
    "noun.feeling",
    "noun.food",
    "noun.phenomenon",
    "noun.state",
    "noun.substance",
    "noun.time",
}
# Short abstract nouns are popular names for people and firms: Grace, Chase, Gap.
_LONG_WORD = 7
# One can go along, up or into any kind of these.
_PLACES = {
    "body_of_water",
    "container",
    "geological_formation",
    "land",
    "location",
    "structure",
    "tree",
    "way",
}


class Categories:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._thesaurus = lexicon.thesaurus
        self._hypernyms = lexicon.thesaurus.relations.of_kind("hypernym")
        self._synsets = lru_cache(MEMO_SIZE)(self._main_synsets)
        self._lineage = lru_cache(MEMO_SIZE)(self._find_lineage)

    def is_institution(self, word: str) -> bool:
        return self._supersense(word) == "noun.group"

    def is_person(self, word: str) -> bool:
        return self._supersense(word) == "noun.person"

    def is_mass(self, word: str) -> bool:
        """Whether it can well stand in the singular with no article."""
        return self._supersense(word) in _MASS

    def is_stuff_or_idea(self, word: str) -> bool:
        supersense = self._supersense(word)
        return supersense == "noun.substance" or (
            supersense in _ABSTRACT and len(word) >= _LONG_WORD
        )

    def may_be_concrete(self, word: str) -> bool:
        supersenses = self._thesaurus.synsets.supersenses
        return any(supersenses[synset] in _CONCRETE for synset in self._synsets(word, NOUN))

    def is_motion(self, word: str) -> bool:
        return self._supersense(word, VERB) == "verb.motion"

    def is_travel(self, word: str) -> bool:
        """A way of going somewhere, as "run" is and "turn" is not."""
        return "travel" in self._lineage(word, VERB)

    def is_place(self, word: str) -> bool:
        return not self._lineage(word, NOUN).isdisjoint(_PLACES)

    def _find_lineage(self, word: str, pos: int) -> set[str]:
        """The first lemmas of the word's main synset and of all its hypernyms."""
        lineage = self._synsets(word, pos)[:1]
        for synset in lineage:
            lineage += [up for up in self._hypernyms[synset].tolist() if up not in lineage]
        written, synsets = self._thesaurus.senses.written, self._thesaurus.synsets
        return {written[sense] for synset in lineage for sense in synsets.senses(synset)[:1]}

    def _supersense(self, word: str, pos: int = NOUN) -> str:
        synsets = self._synsets(word, pos)
        return self._thesaurus.synsets.supersenses[synsets[0]] if synsets else ""

    def _main_synsets(self, word: str, pos: int) -> list[int]:
        """Those of the word's first two common senses."""
        return self._thesaurus.senses.synset[self._lexicon.common_senses(word, pos)[:2]].tolist()
