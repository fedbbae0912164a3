"""What a user has taught about their own texts, and what a method needs in order to learn it."""

from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from spacy_san_wsd.corpora.usage import MarkedSentence
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Scorer


@dataclass(frozen=True, eq=False)
class Usage:
    """Each part is by sense."""

    examples: list[tuple[int, MarkedSentence]] = field(default_factory=list)
    clues: dict[int, set[str]] = field(default_factory=dict)  # Normalised words.
    shares: dict[int, float] = field(default_factory=dict)  # Of the uses of the sense's entry.

    @property
    def senses(self) -> set[int]:
        return {*(sense for sense, _ in self.examples), *self.clues, *self.shares}


@runtime_checkable
class Learner(Protocol):
    """A method may also learn."""

    def learn(self, scorer: Any, knowledge: Knowledge, usage: Usage) -> Scorer:
        """A new scorer. The one that `prepare` gave is left as it was."""
