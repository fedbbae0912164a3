"""The default model.

1. `graph` joins all the synsets, by their relations and by the words of their glosses.
2. `activation` and `embeddings` spread activation from every node, once, into a `Network`.
3. Each group in `features` measures every ambiguous candidate against its `Context`.
4. A candidate's logit is the sum of its features, each with a learnt weight for its part of speech.
5. A second round adds how the same sense fared elsewhere in the document.
6. A word's candidates compete through a softmax.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import FeatureGroup, Traceable
from spacy_san_wsd.methods.san.influences import influences
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.methods.san.vectors import distinct
from spacy_san_wsd.storage.arrays import Floats, pair_keys

Weights = Mapping[str, Sequence[float]]  # For each feature, one weight for each part of speech.

REPEATS = "repeats"
# The second round counts as if this many more uses had gone by the prior alone.
REPEATS_SMOOTHING = 2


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
        return compete(context, np.sum([part for _, part in self._parts(context)], axis=0))

    def _parts(self, context: Context) -> Iterator[tuple[str, Floats]]:
        """What each feature group adds to each ambiguous candidate's logit."""
        pos = context.pos[context.owners]
        first_round = context.batch.fit[context.ambiguous].astype(np.float64)
        yield "form", first_round.copy()
        for name, group in self.groups.items():
            part = (self._group_weights[name].take(pos, axis=1) * group.measure(context)).sum(0)
            first_round += part
            yield name, part
        if REPEATS in self.weights:
            yield REPEATS, np.take(self.weights[REPEATS], pos) * self.repeats(context, first_round)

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
        context = Context(batch, self.network)
        own = context.candidates_of(target)
        if own.start == own.stop:
            return [Account({"only_sense": 0.0}, logarithmic=True)]
        parts = {name: part[own].tolist() for name, part in self._parts(context)}
        credit = np.zeros((own.stop - own.start, len(batch)))
        for name, group in self.groups.items():
            if isinstance(group, Traceable):
                weights = self._group_weights[name][:, context.pos[target]]
                credit += group.credit(context, target, weights)
        credit[:, target] = 0
        return [
            Account(
                {name: part[place] for name, part in parts.items()},
                logarithmic=True,
                influences=tuple(influences(context, self.priors, credit[place], synset)),
            )
            for place, synset in enumerate(context.synsets[own].tolist())
        ]

    @cached_property
    def _group_weights(self) -> dict[str, Floats]:
        """(features, parts of speech) for each group."""
        return {
            name: np.array([self.weights[feature] for feature in group.features], np.float32)
            for name, group in self.groups.items()
        }


def compete(context: Context, logits: Floats) -> Floats:
    """The probability of every candidate in the batch, from the logits of the ambiguous ones."""
    everyone = np.zeros(len(context.batch.owners))
    everyone[context.ambiguous] = logits
    return softmax(everyone, context.batch.candidates.offsets)
