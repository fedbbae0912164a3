"""The second round: rival senses compete, and the winners lend support to their word's repeats."""

import numpy as np

from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats

REPEATS = "repeats"
# As if this many other uses had gone by the resting levels alone.
PADDING = 2


def compete(scene: Scene, activation: Floats) -> Floats:
    """Rivals share one unit, so what raises one lowers the others. It is a softmax."""
    if not len(activation):
        return activation
    new = np.diff(scene.owners, prepend=-1) > 0
    firsts, group = np.flatnonzero(new), np.cumsum(new) - 1
    odds = np.exp(activation - np.maximum.reduceat(activation, firsts)[group])
    return odds / np.bincount(group, odds)[group]


def repeats(scene: Scene, first_round: Floats, resting: Floats) -> Floats:
    """How much better than at rest each sense did in its document's other uses, as a log."""
    shares, expected = compete(scene, first_round), compete(scene, resting)
    keys = scene.batch.documents[scene.owners] << 32 | scene.senses
    _, use, uses = np.unique(keys, return_inverse=True, return_counts=True)
    elsewhere = np.bincount(use, shares)[use] - shares
    return np.log((elsewhere / expected + PADDING) / (uses[use] - 1 + PADDING))
