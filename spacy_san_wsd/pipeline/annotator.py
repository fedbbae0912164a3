"""A method with its tables loaded: the one path from docs to annotations."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.candidates.finder import Finder
from spacy_san_wsd.candidates.lexicon import UNSEEN_COUNT
from spacy_san_wsd.candidates.lookup import look_up
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Method
from spacy_san_wsd.methods.readings import ByChoice, Decision, Readings, ReadingScorer, Weighed
from spacy_san_wsd.methods.usage import Learner
from spacy_san_wsd.pipeline.stored import Annotation
from spacy_san_wsd.pipeline.teaching import UsageReader
from spacy_san_wsd.storage.arrays import Bools, Ints, offsets_from
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES


class Selection(NamedTuple):
    """The settings that say which answers are wanted. They may change between docs."""

    pos: Collection[str]
    min_score: float
    expressions: bool
    lemmas: frozenset[str] | None = None


@dataclass(frozen=True, eq=False)
class Analysis:
    readings: Readings
    positions: Ints  # Each word's place in its doc.
    weighed: Weighed

    def tokens_of(self, choice: int) -> tuple[int, ...]:
        return tuple(self.positions[self.readings.words_of(choice)].tolist())


def check_can_learn(method: object) -> None:
    if not isinstance(method, Learner):
        raise SettingError(
            f"The method {type(method).__name__} cannot learn from `usage` or from labelled docs. "
            'Use "san" or "san_encoder".'
        )


class Annotator:
    def __init__(
        self,
        knowledge: Knowledge,
        nlp: Language,
        method: Method,
        usage_files: Mapping[str, bytes] = {},
    ) -> None:
        if usage_files:
            check_can_learn(method)
        self.method = method
        self.thesaurus = knowledge.thesaurus
        self.finder = Finder(knowledge, nlp)
        usage = UsageReader(self.thesaurus, self.finder.forms).read(usage_files)
        scorer: Any = method.prepare(knowledge)
        if usage.senses:
            scorer = cast(Learner, method).learn(scorer, knowledge, usage)
            self.finder.teach(usage)
        if not isinstance(scorer, ReadingScorer):
            scorer = ByChoice(scorer, knowledge.counts + np.float32(UNSEEN_COUNT))
        self.scorer: ReadingScorer = scorer
        self._knowledge = knowledge
        self._entries_named = lru_cache(1)(self._find_entries)
        size = len(self.thesaurus.senses)
        self._keys, self._has_key = np.empty(size, object), np.zeros(size, bool)
        self._supersenses = np.array(self.thesaurus.synsets.supersenses.vocabulary.tolist(), object)

    def analyse(self, text: Sequence[Doc] | Corpus, selection: Selection) -> Analysis:
        """A corpus brings its own lemmas and tags, so nothing needs to be found in it."""
        if isinstance(text, Corpus):
            readings = Readings.given(batch_from_corpus(text, self.thesaurus))
            positions: Ints = np.arange(len(text.tags))
        else:
            readings, positions = self.finder.find(text, expressions=selection.expressions)
        if not len(readings.batch):
            nothing = np.zeros(0, bool)
            return Analysis(
                readings,
                positions,
                Weighed(Decision(np.zeros(0), nothing, nothing), np.zeros(0), nothing),
            )
        return Analysis(readings, positions, self.scorer.weigh(readings))

    def is_listed(self, senses: Ints, selection: Selection) -> Bools:
        """Whether the `lemmas` setting lets each sense's word have a sense."""
        if selection.lemmas is None:
            return np.ones(len(senses), bool)
        return self._entries_named(selection.lemmas)[self.thesaurus.senses.entry[senses]]

    def _find_entries(self, words: frozenset[str]) -> Bools:
        """A word that is no lemma, such as "cells", stands for those that it is a form of."""
        entries, lemmas = np.zeros(len(self.thesaurus.entries), bool), self.thesaurus.entries.lemmas
        found = {word: look_up(self.thesaurus, word) for word in sorted(words)}
        for word, own in found.items():
            entries[[entry for entry in own if lemmas[entry] == normalise(word)] or own] = True
        if missing := [word for word, own in found.items() if not own]:
            warnings.warn(
                f"`lemmas` has {len(missing)} words that {self.thesaurus.name} lacks, such as "
                f"{missing[0]!r}. `extra_senses` can add them.",
                stacklevel=2,
            )
        return entries

    def annotations(self, analysis: Analysis, selection: Selection) -> list[list[Annotation]]:
        """For each doc, in text order."""
        readings, (decision, scores, is_shown) = analysis.readings, analysis.weighed
        batch, synsets = readings.batch, self.thesaurus.synsets
        choice_of = readings.choices[batch.owners]
        kept = np.flatnonzero(is_shown & decision.has_sense[choice_of])
        kept = kept[np.lexsort((-scores[kept], choice_of[kept]))]
        senses, choices = batch.candidates.values[kept], np.flatnonzero(decision.has_sense)
        offsets = offsets_from(
            np.bincount(choice_of[kept], minlength=len(decision.has_sense))[choices]
        )
        pairs = tuple(zip(self._keys_of(senses), scores[kept].tolist(), strict=True))
        best, firsts = senses[offsets[:-1]], readings.offsets[choices]
        best_synsets = self.thesaurus.senses.synset[best]
        is_wanted = np.array([name in selection.pos for name in POS_NAMES])[
            synsets.pos[best_synsets]
        ]
        is_wanted = (is_wanted & self.is_listed(best, selection)) | readings.is_known[firsts]
        starts, lasts = (
            analysis.positions[batch.starts[firsts]],
            analysis.positions[readings.lasts[firsts]],
        )
        by_doc: list[list[Annotation]] = [[] for _ in batch.document_offsets[1:]]
        for choice, doc, start, end, last, (
            first,
            stop,
        ), wanted, is_inside, supersense, identity in zip(
            choices.tolist(),
            batch.documents[firsts].tolist(),
            starts.tolist(),
            (analysis.positions[batch.ends[firsts] - 1] + 1).tolist(),
            lasts.tolist(),
            pairwise(offsets.tolist()),
            is_wanted.tolist(),
            decision.is_inside[choices].tolist(),
            self._supersenses[synsets.supersenses.codes[best_synsets]].tolist(),
            self._knowledge.identities(best),
            strict=True,
        ):
            if wanted:
                sense, score = pairs[first]
                if score < selection.min_score:
                    sense, score, supersense, identity = "", 0.0, "", ""
                tokens = (start,) if start == last else analysis.tokens_of(choice)
                by_doc[doc].append(
                    Annotation(
                        start,
                        end,
                        tokens,
                        sense,
                        score,
                        supersense,
                        identity,
                        pairs[first:stop],
                        is_inside,
                    )
                )
        return by_doc

    def _keys_of(self, senses: Ints) -> list[str]:
        """Docs share one string for each key, which is made only once a text needs it."""
        if len(new := np.unique(senses[~self._has_key[senses]])):
            self._keys[new] = self.thesaurus.senses.keys.take(new).tolist()
            self._has_key[new] = True
        return self._keys[senses].tolist()
