"""What a kind of evidence must offer."""

from typing import Protocol, runtime_checkable

from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats


class Evidence(Protocol):
    @property
    def signals(self) -> tuple[str, ...]:
        """The names of its measurements. Each has one fitted weight for each part of speech."""

    def measure(self, scene: Scene) -> Floats:
        """(signals, rivals)"""


@runtime_checkable
class Traceable(Protocol):
    """Evidence that comes from other words can say from which."""

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        """(the target's rivals, targets) What each word adds under these signal weights."""
