"""The same measure, joined with sense counts and the document."""

import json
from dataclasses import dataclass
from functools import lru_cache
from heapq import merge
from itertools import pairwise, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.irad.accounts import influences, values_at
from spacy_san_wsd.methods.irad.measures import conditional_probabilities, irad_similarity, row_sums
from spacy_san_wsd.methods.irad.terms import TermIndex
from spacy_san_wsd.methods.irad.vectors import (
    as_columns,
    named_terms,
    sense_vectors,
    through_relations,
)
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.methods.protocol import Account, word_amounts
from spacy_san_wsd.methods.windows import SCOPES, Window, WordSenses, window_at, windows
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged, offsets_from

MIXTURE_FILE = Path(__file__).with_name("mixture.json")
COUNTS = "sense counts"

_CACHED_WORDS = 3072  # More than a document's window can hold.
# A word seen this often in labelled text would tell nothing of its context.
_COMMONEST = 300_000
# Keeps logs finite for a sense with no terms, and for the terms of a synset with no senses.
_FLOOR = 1e-12


@dataclass(frozen=True)
class Mixture:
    """What `python -m spacy_san_wsd.training.irad` chooses."""

    weights: dict[str, float]  # For the sense counts, the sentence and the document.
    # How many words' worth of ordinary text is added to the sentence and to the document.
    smoothing: dict[str, float]


@dataclass(frozen=True)
class Irad:
    def prepare(self, knowledge: Knowledge) -> "MixedScorer":
        mixture = Mixture(**json.loads(MIXTURE_FILE.read_bytes()))
        return MixedScorer(TermIndex.of(knowledge), sense_priors(knowledge), mixture)


def sense_priors(knowledge: Knowledge) -> Floats:
    return knowledge.with_user_senses(knowledge.counts + 1 / knowledge.thesaurus.senses.rank)


def word_weight(totals: Floats) -> Floats:
    """Rare words say more about a context: 1 for one never seen, and less as its count grows."""
    return np.square(np.log1p(_COMMONEST / totals) / np.log1p(_COMMONEST))


class WordVectors(NamedTuple):
    senses: Ragged  # Each sense's terms.
    probabilities: Floats  # Parallel to `senses.values`.
    ordinary: Floats  # Each sense's similarity to ordinary text.
    # What the word adds to a context: its senses' own glosses, mixed by their priors.
    bag_terms: Ints
    bag_values: Floats
    own: Floats  # The bag's value for each of `senses.values`.


class Comparison(NamedTuple):
    gains: list[Floats]  # For each word's senses: the log of their similarity over the ordinary.
    offsets: Ints  # Where each word's `senses.values` lie in the next two.
    context: Floats
    similarities: Floats


class MixedScorer:
    """A sense gains where it is more like its context than like ordinary text.

    Without that comparison, senses with long, general vectors would win everywhere.
    """

    def __init__(self, index: TermIndex, priors: Floats, mixture: Mixture) -> None:
        self._index, self._priors, self._mixture = index, priors, mixture
        self._idf = np.log1p(len(index.lineages) / np.maximum(index.gloss_counts, 1))
        self._ordinary_text = self._mix_all_glosses()
        self._vectors = lru_cache(_CACHED_WORDS)(self._build_vectors)

    def score(self, batch: Batch) -> Floats:
        weighted = (self._mixture.weights[name] * v for name, v in self.features(batch).items())
        return softmax(sum(weighted, batch.fit.astype(float)), batch.candidates.offsets)

    def features(self, batch: Batch) -> dict[str, Floats]:
        """Each part of each candidate's log score, before it is weighted."""
        gains: dict[str, list[Floats]] = {scope: [np.zeros(0)] for scope in SCOPES}
        # In text order, so that a word's vectors are still cached when the other scope needs them.
        scoped = (zip(repeat(scope), windows(batch, scope)) for scope in SCOPES)
        for scope, window in merge(*scoped, key=lambda pair: pair[1].targets.start):
            gains[scope].append(window.for_targets(self._compare(window, scope).gains))
        counts = np.log(self._priors[batch.candidates.values])
        return {COUNTS: counts} | {scope: np.concatenate(gains[scope]) for scope in SCOPES}

    def explain(self, batch: Batch, target: int) -> list[Account]:
        """A term's amount is what it adds to the similarity with the sentence and the document."""
        weights, candidates = self._mixture.weights, batch.candidates[target]
        senses = self._vectors(tuple(candidates.tolist())).senses
        parts = {
            COUNTS: weights[COUNTS] * np.log(self._priors[candidates]),
            "form": batch.fit[batch.candidates.span(target)],
        }
        untraced, amounts = dict(parts), np.zeros(len(senses.values))
        by_target: dict[int, Floats] = {}
        for scope in SCOPES:
            window = window_at(batch, scope, target)
            word, comparison = window.word_at(target), self._compare(window, scope)
            parts[scope] = weights[scope] * comparison.gains[word]
            start, end = comparison.offsets[word : word + 2]
            amounts += comparison.similarities[start:end] * (comparison.context[start:end] > 0)
            for other, gains in enumerate(self._gains_by_word(window, scope, word, comparison)):
                first = window.first_target(other)
                by_target[first] = by_target.get(first, 0) + weights[scope] * gains
        accounts = []
        for sense in range(len(senses)):
            shared = amounts[senses.span(sense)]
            terms = named_terms(self._index, senses[sense][shared > 0], shared[shared > 0])
            words = influences({other: float(each[sense]) for other, each in by_target.items()})
            accounts.append(
                Account(
                    {name: float(values[sense]) for name, values in parts.items()},
                    logarithmic=True,
                    influences=words,
                    terms=terms,
                    by_word=word_amounts(batch, words),
                    untraced={name: float(values[sense]) for name, values in untraced.items()},
                )
            )
        return accounts

    def _gains_by_word(
        self, window: Window, scope: str, word: int, comparison: Comparison
    ) -> Floats:
        """(the window's words, the word's senses) Each sense's gain, shared out.

        A word is credited with its part of each term's similarity. It is charged, by the size of
        its bag, for the similarity to ordinary text that the context takes the place of.
        """
        words, uses = list(map(self._vectors, window.words)), np.sqrt(np.bincount(window.word_of))
        uses[word] = 0
        senses, own = words[word].senses, slice(*comparison.offsets[word : word + 2])
        ordinary_text = self._mixture.smoothing[scope] * self._ordinary_text[senses.values]
        per_unit = comparison.similarities[own] / (comparison.context[own] + ordinary_text)
        bags = (values_at(each.bag_terms, each.bag_values, senses.values) for each in words)
        credit = (
            np.array([row_sums(bag * per_unit, senses.offsets) for bag in bags]) * uses[:, None]
        )
        masses = np.array([each.bag_values.sum() for each in words]) * uses
        excess = row_sums(comparison.similarities[own], senses.offsets) - words[word].ordinary
        credit += np.outer(masses / (masses.sum() or 1), excess - credit.sum(axis=0))
        return credit * comparison.gains[word] / np.where(excess == 0, 1, excess)

    def _compare(self, window: Window, scope: str) -> Comparison:
        """All of a window's words at once, each against the bags of the others."""
        words = list(map(self._vectors, window.words))
        uses = np.sqrt(np.bincount(window.word_of))  # A repeat tells less than the first use.
        bag_sizes = [len(word.bag_terms) for word in words]
        bag_values = np.concatenate([word.bag_values for word in words]) * uses.repeat(bag_sizes)
        bag_terms = np.concatenate([word.bag_terms for word in words])
        everything = np.bincount(bag_terms, bag_values, len(self._ordinary_text))
        masses = row_sums(bag_values, offsets_from(bag_sizes))

        sizes = [len(word.own) for word in words]
        terms = np.concatenate([word.senses.values for word in words])
        own = np.concatenate([word.own for word in words]) * uses.repeat(sizes)
        context, smoothing = everything[terms] - own, self._mixture.smoothing[scope]
        p = context + smoothing * self._ordinary_text[terms]
        p /= (masses.sum() - masses + smoothing).repeat(sizes)
        similarities = irad_similarity(p, np.concatenate([word.probabilities for word in words]))

        rows = offsets_from(np.concatenate([word.senses.lengths() for word in words]))
        ordinary = np.concatenate([word.ordinary for word in words])
        gains = np.log((row_sums(similarities, rows) + _FLOOR) / (ordinary + _FLOOR))
        by_word = [gains[a:b] for a, b in pairwise(offsets_from(list(map(len, window.words))))]
        return Comparison(by_word, offsets_from(sizes), context, similarities)

    def _build_vectors(self, word: WordSenses) -> WordVectors:
        vectors = sense_vectors(self._index, word, through_relations)
        senses, terms = vectors.terms, vectors.terms.values
        values = np.square(vectors.weights * self._idf[terms])
        probabilities = conditional_probabilities(values, senses.offsets)
        ordinary = irad_similarity(self._ordinary_text[terms], probabilities)

        in_gloss = np.flatnonzero(vectors.weights == 1)
        glosses = Ragged(terms[in_gloss], np.searchsorted(in_gloss, senses.offsets))
        priors = self._priors[list(word)]
        mixed = self._mix(glosses, priors / priors.sum() * word_weight(priors.sum()))
        distinct, columns = as_columns(terms, len(self._ordinary_text))
        bag = np.bincount(columns[in_gloss], mixed, len(distinct)).astype(float)
        return WordVectors(
            senses,
            probabilities,
            row_sums(ordinary, senses.offsets),
            distinct[bag > 0],
            bag[bag > 0],
            bag[columns],
        )

    def _mix_all_glosses(self) -> Floats:
        """The context that a text would give if it used every sense as often as its prior."""
        senses, glosses = self._index.thesaurus.senses, self._index.glosses.terms
        totals = np.bincount(senses.entry, self._priors).astype(float)[senses.entry]
        weights = np.bincount(senses.synset, self._priors * word_weight(totals), len(glosses))
        mixed = self._mix(glosses, weights + _FLOOR)
        text = np.bincount(glosses.values, mixed, len(self._idf))
        return text / text.sum()

    def _mix(self, glosses: Ragged, weights: Floats) -> Floats:
        """Each gloss's terms, sharing out that gloss's weight by their idf."""
        values = np.square(self._idf[glosses.values])
        probabilities = conditional_probabilities(values, glosses.offsets)
        return probabilities * weights.repeat(glosses.lengths())
