"""Softmax regression: the weights under which the right candidates are likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, offsets_from

PENALTY = 1.0
MOST_STEPS = 50
CONVERGED = 0.1  # A step that gains less log likelihood than this is the last.


@dataclass(frozen=True, eq=False)
class Choices:
    features: Floats  # (candidates, features)
    right: Bools  # (candidates,)
    sizes: Ints  # How many candidates each choice has.
    # For each choice. A label that the model finds far less likely than this is taken for a slip.
    noise: Floats

    @classmethod
    def joined(cls, parts: Sequence["Choices"]) -> "Choices":
        return cls(
            *(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0]))
        )

    def probabilities(self, weights: Floats) -> Floats:
        logits = self.features @ weights.astype(self.features.dtype)
        return softmax(logits.astype(float), offsets_from(self.sizes))

    def chance_of_right(self, probabilities: Floats) -> Floats:
        return np.add.reduceat(probabilities * self.right, offsets_from(self.sizes)[:-1]) + 1e-30

    def loss(self, weights: Floats) -> float:
        chances = self.chance_of_right(self.probabilities(weights)) + self.noise
        return float(PENALTY * (weights @ weights) / 2 - np.log(chances).sum())


def fit_weights(choices: Choices, start: Floats | None = None) -> Floats:
    """By Newton's method, which takes few steps when there are few features."""
    weights = np.zeros(choices.features.shape[1]) if start is None else start.astype(float)
    loss = choices.loss(weights)
    for _ in range(MOST_STEPS):
        step = _newton_step(choices, weights)
        while (new_loss := choices.loss(weights - step)) > loss + CONVERGED:
            step /= 2
        weights, gain, loss = weights - step, loss - new_loss, new_loss
        if gain < CONVERGED:
            break
    return weights


def _newton_step(choices: Choices, weights: Floats) -> Floats:
    features, sizes = choices.features, choices.sizes
    expected = choices.probabilities(weights)
    chances = choices.chance_of_right(expected)
    observed = expected * choices.right / chances.repeat(sizes)
    trust = (chances / (chances + choices.noise)).repeat(sizes)
    gradient = ((expected - observed) * trust).astype(features.dtype) @ features + PENALTY * weights
    averaging = csr_array(
        (expected, np.arange(len(expected)), offsets_from(sizes)), dtype=features.dtype
    )
    spread = features - (averaging @ features).repeat(sizes, axis=0)
    spread *= np.sqrt(expected * trust)[:, None]
    return np.linalg.solve(spread.T @ spread + PENALTY * np.eye(len(weights)), gradient)
