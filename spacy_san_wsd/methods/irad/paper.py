"""Section 3: the scorer as published."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.irad.accounts import influences, values_at
from spacy_san_wsd.methods.irad.measures import (
    conditional_probabilities,
    cosine_similarity,
    irad_similarity,
    row_sums,
)
from spacy_san_wsd.methods.irad.terms import TermIndex
from spacy_san_wsd.methods.irad.vectors import (
    as_columns,
    named_terms,
    sense_vectors,
    through_definitions,
)
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Account, word_amounts
from spacy_san_wsd.methods.well_fitting import WellFitting
from spacy_san_wsd.methods.windows import SCOPES, SENTENCE, Window, WordSenses, window_at, windows
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged

_CACHED_WORDS = 1024  # About 60 MB.

# The paper does not define "term frequency". Each reading is a function of how many of the
# thesaurus's glosses hold a term, and how often the vector's own expansion met it.
TERM_FREQUENCIES: dict[str, Callable[[Ints, Ints], Ints | int]] = {
    "glosses": lambda glosses, occurrences: glosses,
    "occurrences": lambda glosses, occurrences: np.maximum(occurrences, 1),
    "none": lambda glosses, occurrences: 1,
}


@dataclass(frozen=True)
class IradPaper:
    similarity: str = "irad"  # Or "cosine".
    term_frequency: str = "glosses"
    context: str = SENTENCE  # Or "document".

    def __post_init__(self) -> None:
        check_choice("similarity", self.similarity, ("irad", "cosine"))
        check_choice("term_frequency", self.term_frequency, TERM_FREQUENCIES)
        check_choice("context", self.context, SCOPES)

    def prepare(self, knowledge: Knowledge) -> WellFitting["PaperScorer"]:
        return WellFitting(
            PaperScorer(TermIndex.of(knowledge), self), knowledge.thesaurus.senses.entry
        )


def balanced(weights: Floats, frequencies: Ints | int) -> Floats:
    """Section 3.3: divide a weight by its term's frequency, and square it."""
    return np.square(weights / frequencies)


class WordBag(NamedTuple):
    """A word's senses, and the bag that they make together when the word is context."""

    terms: Ints
    bag_weights: Floats  # Parallel to `terms`.
    bag_occurrences: Ints
    senses: Ragged  # Each sense's terms, as places in `terms`.
    values: Floats  # Balanced weights, parallel to `senses.values`.


class MergedBags:
    """The bags of some words, merged. Each word's context is the others, at a cost of its size."""

    def __init__(self, words: list[WordBag], term_count: int) -> None:
        self._words = words
        self.terms, columns = as_columns(np.concatenate([w.terms for w in words]), term_count)
        self._columns = np.split(columns, np.cumsum([len(w.terms) for w in words[:-1]], dtype=int))
        self.weights, self._runners_up = np.zeros((2, len(self.terms)))
        self.occurrences = np.zeros(len(self.terms), np.int64)
        np.add.at(self.occurrences, columns, np.concatenate([w.bag_occurrences for w in words]))
        for word, held in zip(words, self._columns, strict=True):
            before = self.weights[held]
            self.weights[held] = np.maximum(before, word.bag_weights)
            np.maximum.at(self._runners_up, held, np.minimum(before, word.bag_weights))

    def without(self, word: int) -> tuple[Ints, Floats, Ints]:
        """The columns of a word's terms, and the weights and occurrences that the others give."""
        held, own = self._columns[word], self._words[word]
        weights = self.weights[held]
        weights = np.where(weights == own.bag_weights, self._runners_up[held], weights)
        return held, weights, self.occurrences[held] - own.bag_occurrences


class PaperScorer:
    def __init__(self, index: TermIndex, settings: IradPaper) -> None:
        self._index, self._settings = index, settings
        self._vectors = lru_cache(_CACHED_WORDS)(self._build_vectors)

    def score(self, batch: Batch) -> Floats:
        scores: list[Floats] = [np.zeros(0)]
        for window in windows(batch, self._settings.context):
            shared_terms = self._comparer(window)
            by_word: list[Floats] = [np.ones(1)] * len(window.words)
            for place, word in enumerate(window.words):
                if len(word) > 1:
                    shared, amounts = shared_terms(place)
                    by_word[place] = row_sums(amounts, shared.offsets)
            scores.append(window.for_targets(by_word))
        return np.concatenate(scores)

    def explain(self, batch: Batch, target: int) -> list[Account]:
        window = window_at(batch, self._settings.context, target)
        word = window.word_at(target)
        shared, amounts = self._comparer(window)(word)
        terms = self._vectors(window.words[word]).terms
        bags = map(self._vectors, window.words)
        weights = np.array([values_at(bag.terms, bag.bag_weights, terms) for bag in bags])
        weights[word] = 0
        # The context has each term at its highest weight, so the words with that weight share it.
        gives = (weights == weights.max(axis=0)) & (weights > 0)
        shares = gives / np.maximum(gives.sum(axis=0), 1)
        targets = list(map(window.first_target, range(len(window.words))))
        accounts = []
        for sense in range(len(shared)):
            own = amounts[shared.span(sense)]
            by_target = (shares[:, shared[sense]] @ own).tolist()
            words = influences(dict(zip(targets, by_target, strict=True)))
            accounts.append(
                Account(
                    {"shared terms": float(own.sum())},
                    influences=words,
                    terms=named_terms(self._index, terms[shared[sense]], own),
                    by_word=word_amounts(batch, words),
                    untraced={},
                )
            )
        return accounts

    def _build_vectors(self, word: WordSenses) -> WordBag:
        senses = sense_vectors(self._index, word, through_definitions)
        terms, columns = as_columns(senses.terms.values, len(self._index.gloss_counts))
        weights, occurrences = np.zeros(len(terms)), np.zeros(len(terms), np.int64)
        np.maximum.at(weights, columns, senses.weights)
        np.add.at(occurrences, columns, senses.occurrences)
        values = self._balanced(senses.terms.values, senses.weights, senses.occurrences)
        return WordBag(terms, weights, occurrences, Ragged(columns, senses.terms.offsets), values)

    def _balanced(self, terms: Ints, weights: Floats, occurrences: Ints) -> Floats:
        frequency = TERM_FREQUENCIES[self._settings.term_frequency]
        return balanced(weights, frequency(self._index.gloss_counts[terms], occurrences))

    def _comparer(self, window: Window) -> Callable[[int], tuple[Ragged, Floats]]:
        """From a word to the terms that its senses share with its context, and what each adds."""
        words = list(map(self._vectors, window.words))
        context = MergedBags(words, len(self._index.gloss_counts))
        # IRad compares rows that add up to 1, and the cosine rows whose squares do.
        power = 2 if self._settings.similarity == "cosine" else 1
        everything = self._balanced(context.terms, context.weights, context.occurrences) ** power
        total = everything.sum()

        def shared_terms(word: int) -> tuple[Ragged, Floats]:
            own = words[word]
            columns, weights, occurrences = context.without(word)
            others = self._balanced(own.terms, weights, occurrences) ** power
            size = max(total - everything[columns].sum(), 0) + others.sum()
            # Section 2.1: terms that the context lacks are eliminated.
            kept = np.flatnonzero((others > 0)[own.senses.values])
            shared = Ragged(own.senses.values[kept], np.searchsorted(kept, own.senses.offsets))
            p = others[shared.values] / size
            q = conditional_probabilities(own.values[kept] ** power, shared.offsets)
            if power == 2:
                return shared, cosine_similarity(np.sqrt(p), np.sqrt(q))
            return shared, irad_similarity(p, q)

        return shared_terms
