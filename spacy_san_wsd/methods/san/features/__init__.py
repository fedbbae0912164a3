"""The feature groups. Each has a name that `without` can switch off."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Protocol, runtime_checkable

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.definitions import DefinitionVectors, load_definition_vectors
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.storage.arrays import Floats


class Scope(Enum):
    """How far a feature looks."""

    WORD = "word"
    SENTENCE = "sentence"
    DOCUMENT = "document"


@dataclass(frozen=True, eq=False)
class Resources:
    """What a group builds its tables from."""

    knowledge: Knowledge
    network: Network
    with_notes: bool  # Whether the usage notes' sentences count as labelled uses.

    @cached_property
    def definitions(self) -> DefinitionVectors:
        """Several groups use them, and each load would map them again."""
        return load_definition_vectors(self.knowledge, self.network)


class FeatureGroup(Protocol):
    @property
    def features(self) -> Mapping[str, Scope]:
        """By name. Each has one fitted weight for each part of speech."""

    def measure(self, context: Context) -> Floats:
        """(features, candidates)"""


@runtime_checkable
class Traceable(Protocol):
    """A group whose values come from other words can say from which."""

    def credit(self, context: Context, target: int) -> Floats:
        """(features, the target's candidates, words) What each word adds to each feature."""
