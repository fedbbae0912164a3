"""Clue words: whether the words near a target are those that the usage notes give for a sense."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from spacy_san_wsd.corpora.usage import notes_hash, split_words
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.notes import noted_senses
from spacy_san_wsd.storage.arrays import Column, Floats, Ints
from spacy_san_wsd.storage.counts import CountTable, Hashes, scrambled
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.glosses import possible_entries

CLUE_REACH = 6  # Targets on each side.
DISTANCE_DECAY = 0.25

_STEPS = np.delete(np.arange(-CLUE_REACH, CLUE_REACH + 1), CLUE_REACH)


@dataclass(frozen=True, eq=False)
class ClueTable:
    counts: CountTable  # By sense and lemma: 2 for a clue word, and 1 for a word of a sentence.
    lemmas: Ints  # Each entry's, so that a clue needs no part of speech.


class Clues:
    features = {"clues": Scope.SENTENCE}

    def __init__(self, resources: Resources) -> None:
        self._table = resources.knowledge.table(ClueTable, "clues", _build, _extend, notes_hash())

    def measure(self, context: Context) -> Floats:
        _, hits = self._hits(context, slice(None))
        return hits.sum(axis=1)[None]

    def credit(self, context: Context, target: int) -> Floats:
        others, hits = self._hits(context, context.candidates_of(target))
        by_target = np.array([np.bincount(others[target], row, len(others)) for row in hits], float)
        return context.by_word(by_target)[None]

    def _hits(self, context: Context, candidates: slice) -> tuple[Ints, Floats]:
        """(targets, steps) The targets near each, and (candidates, steps) what each gives."""
        batch, lemmas = context.batch, self._table.lemmas[context.entries]
        others, kept = context.near(_STEPS)
        kept &= (batch.sentences[others] == batch.sentences[:, None]) & (
            lemmas[others] != lemmas[:, None]
        )
        distances = np.maximum(np.abs(batch.starts[others] - batch.starts[:, None]), 1)
        weights = (kept * distances**-DISTANCE_DECAY).astype(np.float32)
        owners = context.owners[candidates]
        keys = _sense_keys(context.senses[candidates])[:, None] + scrambled(lemmas)[others][owners]
        return others, self._table.counts[keys] * weights[owners]


def _sense_keys(senses: Ints) -> Hashes:
    return scrambled(~senses.astype(np.int64))


def _build(knowledge: Knowledge) -> ClueTable:
    thesaurus = knowledge.thesaurus
    lemma_of = Column.of(thesaurus.entries.lemmas.tolist()).codes

    @cache
    def lemmas(word: str) -> list[int]:
        return lemma_of[possible_entries(thesaurus, normalise(word))].tolist()

    senses: list[int] = []
    found: list[int] = []
    for sense, note in noted_senses(thesaurus):
        clues = {lemma for word in note.clues for lemma in lemmas(word)}
        seen = {lemma for word in split_words(" ".join(note.examples)) for lemma in lemmas(word)}
        found += [*clues, *clues | seen]
        senses += [sense] * (len(found) - len(senses))
    keys = _sense_keys(np.array(senses, np.int64)) + scrambled(np.array(found, np.int64))
    return ClueTable(CountTable.of(keys), lemma_of)


def _extend(table: ClueTable, knowledge: Knowledge) -> ClueTable:
    return replace(table, lemmas=np.append(table.lemmas, knowledge.user_entries).astype(np.int32))
