"""Far-reaching activation: how near a sense lies to the words on either side, by their sketches."""

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network.network import BYTE_SCALE, Network
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.methods.san.vectors import paired_dots
from spacy_san_wsd.storage.arrays import Floats


class Neighbours:
    signals = ("neighbours",)

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        self._sketches = network.sketches

    def measure(self, scene: Scene) -> Floats:
        dots = paired_dots(self._sketches, scene.rows, scene.window.vectors, scene.owners)
        return dots[None] / BYTE_SCALE

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        sketches = self._sketches[scene.rows[scene.rivals_of(target)]] / BYTE_SCALE
        return weights[0] * scene.window.credit(target, sketches)
