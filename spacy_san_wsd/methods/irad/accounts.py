"""For an explanation: from the terms that a sense shares to the words of the text behind them."""

import numpy as np

from spacy_san_wsd.methods.protocol import Influence
from spacy_san_wsd.storage.arrays import Floats, Ints


def values_at(terms: Ints, values: Floats, wanted: Ints) -> Floats:
    """A sparse vector's value for each wanted term. `terms` is sorted.

    >>> values_at(np.array([2, 5]), np.array([0.5, 1.0]), np.array([5, 3, 9])).tolist()
    [1.0, 0.0, 0.0]
    """
    if not len(terms):
        return np.zeros(len(wanted))
    places = np.minimum(terms.searchsorted(wanted), len(terms) - 1)
    return np.where(terms[places] == wanted, values[places], 0.0)


def influences(amounts: dict[int, float]) -> tuple[Influence, ...]:
    """From an amount for each target. They have no paths, since IRad has no network."""
    ranked = sorted(amounts.items(), key=lambda pair: -pair[1])
    return tuple(Influence(target, amount) for target, amount in ranked if amount)
