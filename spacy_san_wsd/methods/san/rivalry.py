"""The second round: rival senses compete, and the winners lend support to their word's repeats."""

import numpy as np

from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.methods.san.vectors import distinct
from spacy_san_wsd.methods.shares import softmax
from spacy_san_wsd.storage.arrays import Floats, pair_keys

REPEATS = "repeats"
# As if this many other uses had gone by the resting levels alone.
PADDING = 2


def compete(scene: Scene, activation: Floats) -> Floats:
    """Rivals share one unit, so what raises one lowers the others. It is a softmax."""
    everyone = np.zeros(len(scene.batch.owners))
    everyone[scene.rivals] = activation
    return softmax(scene.batch, everyone)


def repeats(scene: Scene, first_round: Floats, resting: Floats) -> Floats:
    """How much better than at rest each sense did in its document's other uses, as a log."""
    senses, use = distinct(pair_keys(scene.batch.documents[scene.owners], scene.senses))
    if len(senses) == len(use):
        return np.zeros(len(use))
    shares, expected = (compete(scene, levels)[scene.rivals] for levels in (first_round, resting))
    elsewhere = np.bincount(use, shares)[use] - shares
    return np.log((elsewhere / expected + PADDING) / (np.bincount(use)[use] - 1 + PADDING))
