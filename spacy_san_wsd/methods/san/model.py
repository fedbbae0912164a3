"""The default model.

1. `graph` joins all the synsets, by their relations and by the words of their glosses.
2. `activation` and `embeddings` spread activation from every node, once, into a `Network`.
3. Each group in `features` measures every candidate against its `Context`.
4. A candidate's logit is the sum of its features, each with a learnt weight for its part of speech.
5. The document has its say in a second round, for the senses that the sentence leaves open.
6. A word's candidates compete through a softmax, in which close senses support each other.
7. On raw text, the same features also correct the odds of each reading against "no sense".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.methods.readings import CERTAIN, Readings, Weighed
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import FeatureGroup, Scope
from spacy_san_wsd.methods.san.influences import accounts, choice_accounts
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, distinct, offsets_from, pair_keys
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

Weights = Mapping[
    str, Sequence[float]
]  # For each feature, one for each part of speech or reading class.

COARSE_GROUP, REPEATS, USAGE = "coarse_group", "repeats", "usage"
# The second round counts as if this many more uses had gone by the prior alone.
REPEATS_SMOOTHING = 2
# A sense that its sentence puts this far behind, in logits, gets a third of its document's support.
OPEN_MARGIN = 2.5


class Scored(NamedTuple):
    measured: Floats  # (features, candidates) Weighted, but not yet through the second round.
    terms: Floats  # (features and the repeats, candidates)
    from_group: Floats  # With the terms, it adds up to the logits.
    openness: Floats  # How much of its document's support each candidate got.
    probabilities: Floats


@dataclass(frozen=True, eq=False)
class SanModel:
    network: Network
    groups: Mapping[str, FeatureGroup]
    weights: Weights
    priors: Floats  # For each sense.
    coarse_groups: Ints | None = None  # Likewise.

    def score(self, batch: Batch) -> Floats:
        return self.evaluate(Context(batch, self.network)).probabilities

    def weigh(self, readings: Readings) -> Weighed:
        scored = self.evaluate(Context(readings.batch, self.network))
        # `sum` would add a lone reading's terms in another order than a batch's.
        decision = readings.decide(self.reading_terms(readings, scored).cumsum(axis=0)[-1])
        scores = scored.probabilities * decision.chances[readings.batch.owners]
        return Weighed(decision, scores, np.ones(len(scores), bool))

    def evaluate(self, context: Context) -> Scored:
        values = self.measure(context)
        features, openness = self.features(context, values, self.weight_matrix)
        weights = self.weight_matrix.take(context.pos[context.owners], axis=1)
        terms = features * weights
        logits = context.batch.fit + terms.sum(axis=0, dtype=np.float64)
        from_group: Floats = np.zeros(len(logits))
        if COARSE_GROUP in self.weights:
            # What the user teaches of one sense is not shared with its group.
            taught = terms[self._untaught.stop : -1].sum(axis=0)
            from_group = self.group_support(context, logits - taught)
            from_group *= np.take(self.weights[COARSE_GROUP], context.pos[context.owners])
        probabilities = softmax(logits + from_group, context.batch.candidates.offsets)
        return Scored(values * weights[:-1], terms, from_group, openness, probabilities)

    def measure(self, context: Context) -> Floats:
        """(features, candidates)"""
        return np.concatenate([group.measure(context) for group in self.groups.values()])

    def features(self, context: Context, values: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """The measured values as the two rounds leave them."""
        weights, (near, far) = weights.take(context.pos[context.owners], axis=1), self._scopes
        features = np.concatenate([values, np.zeros_like(values[:1])])
        sentence = (features[near] * weights[near]).sum(axis=0)
        openness = np.exp(-np.square((context.best(sentence) - sentence) / OPEN_MARGIN))
        features[far] = (features[far] + context.best(-features[far])) * openness
        repeats = self.repeats(context, (features * weights).sum(axis=0))
        features[-1] = (repeats + context.best(-repeats)) * openness
        return features, openness

    def repeats(self, context: Context, first_round: Floats) -> Floats:
        """How much better than its prior each sense did in the document's other uses, as a log."""
        keys, use = distinct(pair_keys(context.batch.documents[context.owners], context.senses))
        if len(keys) == len(use):
            return np.zeros(len(use))
        got, expected = (
            softmax(logits.astype(np.float64), context.batch.candidates.offsets)
            for logits in (first_round, np.log(self.priors[context.senses]))
        )
        elsewhere, others = np.bincount(use, got)[use] - got, np.bincount(use)[use] - 1
        return np.log((elsewhere / expected + REPEATS_SMOOTHING) / (others + REPEATS_SMOOTHING))

    def group_support(self, context: Context, logits: Floats) -> Floats:
        """How much likelier each sense's coarse group is than the sense alone, as a log.

        Close senses are harder to tell apart than their logits say, and distant ones easier. A
        weight on this makes the softmax a nested one, so that a group's sum is calibrated too.
        """
        assert self.coarse_groups is not None
        _, group = distinct(pair_keys(context.owners, self.coarse_groups[context.senses]))
        behind = np.maximum(logits - context.best(logits), -CERTAIN)
        return np.log(np.bincount(group, np.exp(behind))[group]) - behind

    def reading_features(self, readings: Readings, scored: Scored) -> Floats:
        """(features, readings) A constant, the reading's own logit, what each group gives its
        senses on average, and how well an expression's first word fits the context by itself."""
        firsts = readings.batch.candidates.offsets[:-1]
        means = np.add.reduceat(
            scored.measured * scored.probabilities.astype(np.float32), firsts, axis=1
        )
        by_group = np.add.reduceat(means, self.group_offsets[:-1], axis=0)
        support = means[self._untaught][self._looks_around[self._untaught]].sum(axis=0)
        if USAGE in self.groups:
            # Teaching picks among an entry's readings. It says nothing of other entries or of none.
            entries = self.network.thesaurus.senses.entry[readings.batch.candidates.firsts()]
            keys, rivals = distinct(pair_keys(readings.choices, entries))
            best = np.full(len(keys), -np.inf)
            np.maximum.at(best, rivals, by_group[-1])
            by_group[-1] -= best[rivals]
        return np.vstack(
            [np.ones(len(firsts)), readings.logits, by_group, readings.of_first_words(support)]
        )

    def reading_terms(self, readings: Readings, scored: Scored) -> Floats:
        return self.reading_features(readings, scored) * self._reading_weights.take(
            readings.classes, axis=1
        )

    def explain(self, batch: Batch, target: int) -> list[Account]:
        context = Context(batch, self.network)
        return accounts(self, context, self.evaluate(context), target)

    def explain_choice(self, readings: Readings, choice: int) -> list[Account]:
        return choice_accounts(self, readings, choice)

    @property
    def reading_feature_names(self) -> list[str]:
        return [f"reading_{name}" for name in ("bias", "form", *self.groups, "literal")]

    @cached_property
    def group_offsets(self) -> Ints:
        """Where each group's features start."""
        return offsets_from([len(group.features) for group in self.groups.values()])

    @cached_property
    def _untaught(self) -> slice:
        """The features before those of the user's usage, which come last."""
        return slice(self.group_offsets[-2 if USAGE in self.groups else -1])

    @cached_property
    def _reading_weights(self) -> Floats:
        return np.array([self.weights[name] for name in self.reading_feature_names])

    @cached_property
    def scopes(self) -> dict[str, Scope]:
        """Of every feature but the repeats, in the order that they are measured."""
        return {
            name: scope for group in self.groups.values() for name, scope in group.features.items()
        }

    @cached_property
    def weight_matrix(self) -> Floats:
        """(features, parts of speech)"""
        rows = [self.weights[name] for name in self.scopes]
        return np.array([*rows, self.weights.get(REPEATS, [0] * len(POS_NAMES))], np.float32)

    @cached_property
    def _scopes(self) -> list[Ints]:
        scopes = np.array(list(self.scopes.values()))
        return [np.flatnonzero(scopes == scope) for scope in (Scope.SENTENCE, Scope.DOCUMENT)]

    @cached_property
    def _looks_around(self) -> Bools:
        return np.array([scope is not Scope.WORD for scope in self.scopes.values()])
