"""A thesaurus as arrays.

A *synset* is a meaning, an *entry* is a lemma with its part of speech, and a *sense* is one entry
in one synset. Each is known by its index. Saved pipelines hold these tables, so a change to their
fields needs a new format version.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.storage.arrays import Bools, Column, Ints, Ragged, Strings, owners
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES


@dataclass(frozen=True, eq=False)
class Synsets:
    ids: Strings
    pos: Ints
    supersenses: Column
    definitions: Strings
    examples: Strings  # One string for each synset, with one example on each line.
    ilis: Strings
    sense_offsets: Ints  # A synset's senses have consecutive indices.

    def __len__(self) -> int:
        return len(self.pos)

    def senses(self, synset: int) -> range:
        return range(self.sense_offsets[synset], self.sense_offsets[synset + 1])


@dataclass(frozen=True, eq=False)
class Senses:
    keys: Strings
    written: Strings  # The lemma with its capitals, and underscores between words.
    capitalised: Bools
    synset: Ints
    entry: Ints
    rank: Ints  # 1 for an entry's first sense.
    count: Ints  # As the thesaurus gives it; all 0 if it has no counts.

    def __len__(self) -> int:
        return len(self.synset)

    @cached_property
    def by_key(self) -> dict[str, int]:
        return {key: sense for sense, key in enumerate(self.keys.tolist())}


@dataclass(frozen=True, eq=False)
class Entries:
    lemmas: Strings  # As `forms.normalise` leaves them.
    pos: Ints
    senses: Ragged  # In rank order.

    def __len__(self) -> int:
        return len(self.pos)

    @cached_property
    def by_lemma(self) -> tuple[dict[str, int], ...]:
        """`by_lemma[pos][lemma]` is the entry."""
        lemmas = np.array(self.lemmas.tolist(), object)
        groups = (np.flatnonzero(self.pos == pos) for pos in range(len(POS_NAMES)))
        return tuple(dict(zip(lemmas[group], group.tolist(), strict=True)) for group in groups)


@dataclass(frozen=True, eq=False)
class Relations:
    """Directed edges between synsets. Each has its reverse, and none is a loop or a repeat."""

    targets: Ragged  # One row for each synset.
    kinds: Ints  # Parallel to `targets.values`; indexes `kind_names`.
    kind_names: Strings

    def has_kind(self, *names: str) -> Bools:
        """Which edges are of one of these kinds."""
        return np.isin(self.kind_names.tolist(), names)[self.kinds]

    def individuals(self) -> Bools:
        """Which synsets are one person, place or thing, and not a kind."""
        return self.of_kind("instance_hypernym").lengths() > 0

    def of_kind(self, *names: str) -> Ragged:
        """Each synset's neighbours by these kinds alone."""
        kept = self.has_kind(*names)
        sources = owners(self.targets.offsets)
        return Ragged.grouped(sources[kept], self.targets.values[kept], len(self.targets))


@dataclass(frozen=True, eq=False)
class Inflections:
    """Irregular forms, such as geese for goose."""

    forms: Strings
    lemmas: Strings
    pos: Ints

    @cached_property
    def by_form(self) -> tuple[dict[str, list[str]], ...]:
        """`by_form[pos][form]` lists the form's lemmas."""
        index: tuple[dict[str, list[str]], ...] = tuple({} for _ in POS_NAMES)
        rows = zip(self.pos.tolist(), self.forms.tolist(), self.lemmas.tolist(), strict=True)
        for pos, form, lemma in rows:
            index[pos].setdefault(form, []).append(lemma)
        return index


@dataclass(frozen=True, eq=False)
class Thesaurus:
    name: str
    language: str
    identity: str  # Its name and a hash of what its keys mean. Annotated docs store this.
    fingerprint: str  # A hash of all the tables, which keys everything derived from them.
    synsets: Synsets
    senses: Senses
    entries: Entries
    relations: Relations
    inflections: Inflections

    def senses_with(self, key: str) -> list[int]:
        """A user's own sense has one key for all its lemmas."""
        if key not in self.senses.by_key:
            return []
        members = self.synsets.senses(self.senses.synset[self.senses.by_key[key]])
        return [sense for sense in members if self.senses.keys[sense] == key]
