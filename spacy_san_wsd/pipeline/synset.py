"""The `Synset` that users read, and the way back to its thesaurus from what a doc stores."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from spacy_san_wsd.errors import InputError, MissingDataError, SettingError
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.meanings import Meanings
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.storage.nltk_data import find_corpus
from spacy_san_wsd.thesaurus.hierarchy import ancestors, neighbours, path_similarity, wu_palmer
from spacy_san_wsd.thesaurus.load import cached_thesauri, is_nltk_id, load_thesaurus
from spacy_san_wsd.thesaurus.parts_of_speech import POS_LETTERS, POS_NAMES
from spacy_san_wsd.thesaurus.relations import KNOWN_KINDS
from spacy_san_wsd.thesaurus.tables import Thesaurus

_by_identity: dict[str, Thesaurus] = {}
_meanings: dict[str, Meanings] = {}
_nltk_reader_lock = threading.Lock()  # The reader seeks and reads in one shared file.


@dataclass(frozen=True, repr=False)
class Synset:
    """One meaning, with the words that have it."""

    id: str
    name: str
    pos: str
    lemmas: tuple[str, ...]
    senses: tuple[str, ...]  # The sense key of each lemma.
    definition: str
    examples: tuple[str, ...]
    ili: str  # Its interlingual index, which only WN-LMF files give.
    thesaurus: str = field(compare=False)  # An identity, so that a synset pickles small.

    def __repr__(self) -> str:
        return f"Synset({self.name!r})"

    def related(self, kind: str) -> tuple["Synset", ...]:
        """The synsets one step away by a relation such as "hypernym" or "mero_part"."""
        thesaurus, index = self._locate()
        kinds = {*KNOWN_KINDS, *thesaurus.relations.kind_names.tolist()}
        if kind not in kinds:
            raise SettingError(f"No relation is called {kind!r}. Use {', '.join(sorted(kinds))}.")
        return tuple(synset_at(thesaurus, other) for other in neighbours(thesaurus, index, kind))

    def is_a(self, other: "Synset | str") -> bool:
        """Whether this is `other`, or a kind or an instance of it. `other` may be a sense key."""
        thesaurus, index = self._locate()
        if isinstance(other, str):
            goals = {_index_of_key(thesaurus, other)}
        else:
            senses = [thesaurus.senses.by_key.get(key) for key in other.senses]
            goals = {int(thesaurus.senses.synset[s]) for s in senses if s is not None}
            if not other.senses and other.thesaurus == self.thesaurus:
                goals = {other._locate()[1]}
        return not goals.isdisjoint(ancestors(thesaurus, index))

    @property
    def vector(self) -> Floats:
        """Of unit length, from the words of its definition and of its neighbours'."""
        return meanings_of(self.thesaurus).vectors(np.array([self._locate()[1]]))[0]

    def similarity(self, other: "Synset | str") -> float:
        """The cosine of the two vectors: 1 for the same meaning, and near 0 for unrelated ones."""
        return float(np.clip(self.vector @ self._other(other).vector, -1, 1))

    def path_similarity(self, other: "Synset | str") -> float | None:
        """As NLTK's: 1 / (1 + the steps between the two), or `None` if nothing joins them."""
        return path_similarity(*self._locate_with(other))

    def wup_similarity(self, other: "Synset | str") -> float | None:
        """As NLTK's: Wu and Palmer's measure, from the depth of the lowest common hypernym."""
        thesaurus, one, two = self._locate_with(other)
        return wu_palmer(thesaurus, one, two, lambda index: synset_at(thesaurus, index).name)

    def to_nltk(self) -> Any:
        """NLTK's synset with the same sense keys. Its own methods are not safe in threads."""
        data_id = "wordnet31" if self.thesaurus.startswith("wordnet31@") else "wordnet"
        with _nltk_reader_lock:
            from nltk.corpus.reader.wordnet import WordNetError

            reader = _nltk_reader(data_id)
            for key in self.senses:
                with suppress(WordNetError, ValueError):
                    return reader.lemma_from_key(key).synset()
        raise MissingDataError(f"NLTK's WordNet has no {self.name}. Use this Synset's own fields.")

    def _other(self, other: "Synset | str") -> "Synset":
        if isinstance(other, str):
            return synset_of(identity_with(other, self.thesaurus) or self.thesaurus, other)
        if not isinstance(other, Synset):
            raise InputError(f"Give a Synset or a sense key to compare with, not {other!r}.")
        return other

    def _locate_with(self, other: "Synset | str") -> tuple[Thesaurus, int, int]:
        """In the larger thesaurus, since one of the two may be the user's own."""
        pair = (self, self._other(other))
        thesaurus = max(
            (thesaurus_with(each.thesaurus) for each in pair), key=lambda t: len(t.senses)
        )
        one, two = (replace(each, thesaurus=thesaurus.identity)._locate()[1] for each in pair)
        return thesaurus, one, two

    def _locate(self) -> tuple[Thesaurus, int]:
        thesaurus = thesaurus_with(self.thesaurus)
        if self.senses:
            return thesaurus, _index_of_key(thesaurus, self.senses[0])
        return thesaurus, thesaurus.synsets.ids.tolist().index(self.id)


def remember(thesaurus: Thesaurus) -> None:
    """Let docs that store this thesaurus's identity find it."""
    _by_identity.pop(thesaurus.identity, None)  # So that the latest is last.
    _by_identity[thesaurus.identity] = thesaurus


def remember_knowledge(knowledge: Knowledge) -> None:
    """A saved pipeline brings its own data, which may be nowhere else on this machine."""
    for each in (knowledge, Knowledge.of(knowledge.base, knowledge.load_corpus)):
        remember(each.thesaurus)
        _meanings[each.thesaurus.identity] = Meanings(each)


def meanings_of(identity: str) -> Meanings:
    if identity not in _meanings:
        _meanings[identity] = Meanings(Knowledge.of(thesaurus_with(identity)))
    return _meanings[identity]


def thesaurus_with(identity: str) -> Thesaurus:
    if identity not in _by_identity:
        found = next((t for t in _on_this_machine(identity) if t.identity == identity), None)
        if found is None:
            raise MissingDataError(
                f"These senses belong to the thesaurus {identity}, which is not loaded. Run a "
                "pipeline with the same `thesaurus` and `extra_senses` in this process first."
            )
        remember(found)
    return _by_identity[identity]


def identity_with(key: str, preferred: str) -> str:
    """That of the preferred thesaurus if it has the key, or else of the latest in use that does."""
    with suppress(MissingDataError):
        if preferred:
            thesaurus_with(preferred)
        elif not _by_identity:
            remember(load_thesaurus())
    for identity in (preferred, *reversed(_by_identity)):
        if identity in _by_identity and key in _by_identity[identity].senses.by_key:
            return identity
    return ""


def synset_of(identity: str, key: str) -> Synset:
    thesaurus = thesaurus_with(identity)
    return synset_at(thesaurus, _index_of_key(thesaurus, key))


def supersense_of(identity: str, key: str) -> str:
    thesaurus = thesaurus_with(identity)
    return thesaurus.synsets.supersenses[_index_of_key(thesaurus, key)]


@lru_cache(maxsize=16_384)
def describe(thesaurus: str, sense: str) -> tuple[tuple[str, ...], str]:
    """The lemmas that have this sense identifier, and its definition."""
    synset = synset_of(thesaurus, sense)
    pairs = zip(synset.lemmas, synset.senses, strict=True)
    return tuple(lemma for lemma, key in pairs if key == sense), synset.definition


def synset_at(thesaurus: Thesaurus, index: int) -> Synset:
    _by_identity.setdefault(thesaurus.identity, thesaurus)
    synsets, senses = thesaurus.synsets, thesaurus.senses
    members = synsets.senses(index)
    name = synsets.ids[index]
    if members:
        lemma, rank = senses.written[members[0]].lower(), senses.rank[members[0]]
        name = f"{lemma}.{POS_LETTERS[synsets.pos[index]]}.{rank:02}"
    return Synset(
        id=synsets.ids[index],
        name=name,
        pos=POS_NAMES[synsets.pos[index]],
        lemmas=tuple(senses.written[sense].replace("_", " ") for sense in members),
        senses=tuple(senses.keys[sense] for sense in members),
        definition=synsets.definitions[index],
        examples=tuple(synsets.examples[index].splitlines()),
        ili=synsets.ilis[index],
        thesaurus=thesaurus.identity,
    )


@cache
def _nltk_reader(data_id: str) -> Any:
    from nltk import corpus

    for needed in (data_id, "wordnet"):  # NLTK maps any other wordnet to 3.0 as it opens it.
        find_corpus(needed)
    return getattr(corpus, data_id)


def _on_this_machine(identity: str) -> Iterator[Thesaurus]:
    yield from (thesaurus for _, thesaurus in cached_thesauri())
    name = identity.rpartition("@")[0]
    if is_nltk_id(name):
        with suppress(MissingDataError):
            yield load_thesaurus(name)


def _index_of_key(thesaurus: Thesaurus, key: str) -> int:
    if key not in thesaurus.senses.by_key:
        raise MissingDataError(
            f"{thesaurus.name} has no sense {key!r}. Give a key as `token._.sense` holds it."
        )
    return int(thesaurus.senses.synset[thesaurus.senses.by_key[key]])
