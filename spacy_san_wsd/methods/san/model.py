"""The default model.

1. `graph` joins all the synsets, by their relations and by the words of their glosses.
2. `activation` and `embeddings` spread activation from every node, once, into a `Network`.
3. Each group in `features` measures every ambiguous candidate against its `Context`.
4. A candidate's logit is the sum of its features, each with a learnt weight for its part of speech.
5. The document has its say in a second round, for the senses that the sentence leaves open.
6. A word's candidates compete through a softmax.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import FeatureGroup, Scope
from spacy_san_wsd.methods.san.influences import accounts
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.methods.san.vectors import distinct
from spacy_san_wsd.storage.arrays import Floats, Ints, pair_keys
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

Weights = Mapping[str, Sequence[float]]  # For each feature, one weight for each part of speech.

REPEATS = "repeats"
# The second round counts as if this many more uses had gone by the prior alone.
REPEATS_SMOOTHING = 2
# A sense that its sentence puts this far behind, in logits, gets a third of its document's support.
OPEN_MARGIN = 2.5


@dataclass(frozen=True, eq=False)
class SanModel:
    network: Network
    groups: Mapping[str, FeatureGroup]
    weights: Weights
    priors: Floats  # For each sense.

    def score(self, batch: Batch) -> Floats:
        context = Context(batch, self.network)
        if not len(context.ambiguous):
            return np.ones(len(batch))
        terms, _ = self.terms(context, self.measure(context))
        return compete(context, batch.fit[context.ambiguous] + terms.sum(axis=0))

    def measure(self, context: Context) -> Floats:
        """(features, ambiguous candidates)"""
        return np.concatenate([group.measure(context) for group in self.groups.values()])

    def terms(self, context: Context, values: Floats) -> tuple[Floats, Floats]:
        """Each feature's weighted value, with the repeats last, and how open each sense was."""
        features, openness = self.features(context, values, self.weight_matrix)
        return features * self.weight_matrix.take(context.pos[context.owners], axis=1), openness

    def features(self, context: Context, values: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """The measured values as the two rounds leave them."""
        weights, near, far = weights.take(context.pos[context.owners], axis=1), *self._scopes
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
            compete(context, logits)[context.ambiguous]
            for logits in (first_round, np.log(self.priors[context.senses]))
        )
        elsewhere, others = np.bincount(use, got)[use] - got, np.bincount(use)[use] - 1
        return np.log((elsewhere / expected + REPEATS_SMOOTHING) / (others + REPEATS_SMOOTHING))

    def explain(self, batch: Batch, target: int) -> list[Account]:
        return accounts(self, Context(batch, self.network), target)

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


def compete(context: Context, logits: Floats) -> Floats:
    """The probability of every candidate in the batch, from the logits of the ambiguous ones."""
    everyone = np.zeros(len(context.batch.owners))
    everyone[context.ambiguous] = logits
    return softmax(everyone, context.batch.candidates.offsets)
