"""Softmax regression: the weights under which the right candidates are likeliest."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, offsets_from

PENALTY = 1.0


@dataclass(frozen=True, eq=False)
class Choices:
    signals: Floats  # (candidates, signals)
    right: Bools  # (candidates,)
    sizes: Ints  # How many candidates each choice has.

    def shares(self, weights: Floats) -> Floats:
        firsts = offsets_from(self.sizes)[:-1]
        logits = self.signals @ weights
        odds = np.exp(logits - np.repeat(np.maximum.reduceat(logits, firsts), self.sizes))
        return odds / np.repeat(np.add.reduceat(odds, firsts), self.sizes)

    def chance_of_right(self, shares: Floats) -> Floats:
        return np.add.reduceat(shares * self.right, offsets_from(self.sizes)[:-1]) + 1e-300


def fit_weights(choices: Choices) -> Floats:
    # Searching in units of each signal's spread takes far fewer steps.
    spread = choices.signals.std(axis=0) + 1e-3

    def loss_and_gradient(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled / spread
        shares = choices.shares(weights)
        chance = choices.chance_of_right(shares)
        excess = shares * (1 - choices.right / np.repeat(chance, choices.sizes))
        loss = PENALTY * (weights @ weights) / 2 - np.log(chance).sum()
        return float(loss), (excess @ choices.signals + PENALTY * weights) / spread

    start = np.zeros(len(spread))
    return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-7).x / spread
