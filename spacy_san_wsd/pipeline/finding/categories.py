"""What sort of thing a word usually stands for, as far as finding names and phrases needs it."""

from functools import lru_cache

from spacy_san_wsd.pipeline.finding.lexicon import MEMO_SIZE, Lexicon
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB

_CONCRETE = {"noun.artifact", "noun.location", "noun.object", "noun.body", "noun.substance"}
_COUNTABLE = {
    "noun.artifact",
    "noun.animal",
    "noun.plant",
    "noun.person",
    "noun.object",
    "noun.food",
}
_ABSTRACT = {"noun.act", "noun.attribute", "noun.cognition", "noun.process", "noun.state"}
# Short abstract nouns are popular names for people and firms: Grace, Chase, Gap.
_LONG_WORD = 7
# The first lemmas of the synsets whose kinds one can go along, up or into.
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
        self.is_place = lru_cache(MEMO_SIZE)(self._is_place)

    def is_institution(self, word: str) -> bool:
        return self._supersense(word) == "noun.group"

    def is_person(self, word: str) -> bool:
        return self._supersense(word) == "noun.person"

    def is_countable(self, word: str) -> bool:
        return self._supersense(word) in _COUNTABLE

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

    def _is_place(self, word: str) -> bool:
        lineage = self._synsets(word, NOUN)[:1]
        for synset in lineage:
            lineage += [up for up in self._hypernyms[synset].tolist() if up not in lineage]
        written, synsets = self._thesaurus.senses.written, self._thesaurus.synsets
        return any(written[sense] in _PLACES for up in lineage for sense in synsets.senses(up)[:1])

    def _supersense(self, word: str, pos: int = NOUN) -> str:
        synsets = self._synsets(word, pos)
        return self._thesaurus.synsets.supersenses[synsets[0]] if synsets else ""

    def _main_synsets(self, word: str, pos: int) -> list[int]:
        """Those of the word's first two common senses."""
        return self._thesaurus.senses.synset[self._lexicon.common_senses(word, pos)[:2]].tolist()
