"""The interface between the component and a method, ours or a user's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Floats


class Scorer(Protocol):
    def score(self, batch: Batch) -> Floats:
        """A number of 0 or more for each of `batch.candidates.values`. The highest wins.

        A document's scores must not depend on the rest of the batch, and threads may call this
        at the same time.
        """


@runtime_checkable
class Method(Protocol):
    """A method's settings: small, and safe to pickle."""

    def prepare(self, knowledge: Knowledge) -> Scorer:
        """Load or build the tables that scoring needs."""


@dataclass(frozen=True)
class Step:
    """One edge of a path, and the synset that it leads to."""

    relation: str
    synset: int


@dataclass(frozen=True)
class Influence:
    """What one context word gave a candidate."""

    target: int  # The context word, as a target of the batch.
    amount: float
    source: int = -1  # The synset of the context word where `path` starts.
    path: tuple[Step, ...] = ()  # It ends at the candidate's synset.
    carried: float = 0.0  # How much of `amount` came as activation, by `path` and weaker ways.


@dataclass(frozen=True)
class Account:
    """Why one candidate scored as it did."""

    # They add up to the candidate's score, or to its log if `logarithmic`. Either may be off by
    # a factor that the target's candidates share, since scores are then turned into probabilities.
    parts: dict[str, float]
    logarithmic: bool = False
    influences: tuple[Influence, ...] = ()  # Strongest first.
    terms: dict[str, float] = field(default_factory=dict)  # Shared with the context.
    # The same sum, split another way: what came from each of `batch.words`, and what came from no
    # word, by name. `untraced` is None if the method cannot say.
    by_word: dict[int, float] = field(default_factory=dict)
    untraced: dict[str, float] | None = None
    against_no_sense: bool = False  # Whether "no sense" competes too, with a log score of 0.


def word_amounts(batch: Batch, influences: Iterable[Influence]) -> dict[int, float]:
    """`Account.by_word`, for a method whose influences are complete."""
    amounts: dict[int, float] = {}
    for each in influences:  # An expression starts where its first word does.
        word = int(batch.starts[each.target])
        amounts[word] = amounts.get(word, 0) + each.amount
    return amounts


@runtime_checkable
class Explainer(Protocol):
    """A scorer may also say why."""

    def explain(self, batch: Batch, target: int) -> list[Account]:
        """One account for each of the target's candidates, in their order."""
