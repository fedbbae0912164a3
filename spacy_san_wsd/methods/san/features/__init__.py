"""The feature groups. Each has a name that `without` can switch off."""

from typing import Protocol, runtime_checkable

from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.storage.arrays import Floats


class FeatureGroup(Protocol):
    @property
    def features(self) -> tuple[str, ...]:
        """Their names. Each has one fitted weight for each part of speech."""

    def measure(self, context: Context) -> Floats:
        """(features, ambiguous candidates)"""


@runtime_checkable
class Traceable(Protocol):
    """A group whose values come from other words can say from which."""

    def credit(self, context: Context, target: int, weights: Floats) -> Floats:
        """(the target's candidates, targets) What each word adds under these feature weights."""
