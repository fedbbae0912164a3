"""Softmax regression: the weights under which the right candidates are likeliest."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, offsets_from

PENALTY = 1.0


@dataclass(frozen=True, eq=False)
class Choices:
    features: Floats  # (candidates, features)
    right: Bools  # (candidates,)
    sizes: Ints  # How many candidates each choice has.

    def probabilities(self, weights: Floats) -> Floats:
        return softmax(self.features @ weights, offsets_from(self.sizes))

    def chance_of_right(self, probabilities: Floats) -> Floats:
        return np.add.reduceat(probabilities * self.right, offsets_from(self.sizes)[:-1]) + 1e-300


def fit_weights(choices: Choices) -> Floats:
    # Searching in units of each feature's spread takes far fewer steps.
    spread = choices.features.std(axis=0) + 1e-3

    def loss_and_gradient(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled / spread
        probabilities = choices.probabilities(weights)
        chance = choices.chance_of_right(probabilities)
        excess = probabilities * (1 - choices.right / np.repeat(chance, choices.sizes))
        loss = PENALTY * (weights @ weights) / 2 - np.log(chance).sum()
        return float(loss), (excess @ choices.features + PENALTY * weights) / spread

    start = np.zeros(len(spread))
    return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-7).x / spread
