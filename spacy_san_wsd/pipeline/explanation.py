"""Why a token got its sense, in plain names and numbers."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_san_wsd.pipeline.synset import Synset
from spacy_san_wsd.pipeline.wording import meaning, percent, relation_label, signed

PATHS_SHOWN = 3  # For each of the two senses that are compared.
TERMS_SHOWN = 8
_BAR_LENGTH = 12
_BRACKETS = {"word": "[{}]", "for": "+{}+", "against": "-{}-", "": "{}"}


@dataclass(frozen=True)
class Link:
    """One edge of a path, and the synset that it leads to."""

    relation: str
    synset: Synset


@dataclass(frozen=True)
class ContextWord:
    """What one word or expression of the doc gave a candidate."""

    text: str
    start: int  # Its span in the doc, in tokens.
    end: int
    amount: float
    source: Synset | None  # The meaning of this word where `path` starts.
    path: tuple[Link, ...]  # It ends at the candidate's synset.
    carried: float = 0.0  # How much of `amount` came as activation, by `path` and weaker ways.
    source_sense: str = ""  # This word's key for `source`.


@dataclass(frozen=True)
class Candidate:
    sense: str
    score: float  # The chance that it is right, as in `token._.sense_candidates`.
    synset: Synset
    # What each feature group gave. The sum, or exp(sum) if `logarithmic`, is in proportion to
    # `score` among the token's candidates.
    parts: dict[str, float]
    logarithmic: bool = False
    context: tuple[ContextWord, ...] = ()  # Strongest first.
    terms: dict[str, float] = field(default_factory=dict)  # Shared with the context.

    @property
    def total(self) -> float:
        return sum(self.parts.values())

    @property
    def paths(self) -> list[ContextWord]:
        """The context words whose activation mattered most, whether it helped or hindered."""
        joined = [word for word in self.context if word.source and word.carried]
        return sorted(joined, key=lambda word: -abs(word.carried))[:PATHS_SHOWN]

    @property
    def strongest_terms(self) -> list[str]:
        return sorted(self.terms, key=lambda term: -self.terms[term])[:TERMS_SHOWN]


@dataclass(frozen=True)
class Factor:
    """One cause of the leader's margin. A negative amount speaks for the runner-up."""

    label: str
    amount: float
    tokens: tuple[int, ...] = ()  # If it is a word of the doc, the positions of its uses.

    @property
    def name(self) -> str:
        return f"“{self.label}”" if self.tokens else self.label


@dataclass(frozen=True)
class Side:
    """A candidate, or "no sense", which has an empty `sense`."""

    sense: str
    score: float
    meaning: str

    def __str__(self) -> str:
        return f"{f'‘{self.meaning}’' if self.sense else self.meaning} ({percent(self.score)})"


@dataclass(frozen=True)
class Comparison:
    leader: Side
    runner_up: Side
    margin: float  # The difference of their totals.
    logarithmic: bool
    factors: tuple[Factor, ...]  # They add up to `margin`. The most helpful is first.

    @property
    def is_tie(self) -> bool:
        return self.leader.score == self.runner_up.score

    @property
    def largest(self) -> float:
        return max([abs(self.margin), *(abs(factor.amount) for factor in self.factors)]) or 1

    @property
    def margin_label(self) -> str:
        if self.is_tie:
            return "in all: a tie"
        if not self.logarithmic:
            return "in all: the lead in score"
        if self.margin > math.log(10_000):
            return "in all: over 10,000 times as likely"
        odds = math.exp(self.margin)
        return f"in all: {odds:,.{0 if odds >= 10 else 1 if odds >= 1.1 else 2}f} times as likely"


@dataclass(frozen=True)
class Piece:
    """A stretch of the sentence."""

    text: str
    role: str = ""  # "word" for the explained one, and "for" or "against" the leader.


class Stop(NamedTuple):
    """One sense on a path, as a reader sees it."""

    relation: str  # How the stop before leads here.
    sense: str
    meaning: str


@dataclass(frozen=True)
class Explanation:
    text: str  # The word, or the whole expression that it is part of.
    tokens: tuple[int, ...]  # Its positions in the doc.
    sense: str  # Empty if it gets none.
    reason: str  # Why it gets none, or empty.
    candidates: tuple[Candidate, ...] = ()  # Best first.
    summary: str = ""
    sentence: tuple[Piece, ...] = ()
    comparison: Comparison | None = None  # None if nothing competed.

    @property
    def compared(self) -> tuple[Candidate, ...]:
        if self.comparison is None:
            return self.candidates[:1]
        sides = (self.comparison.leader, self.comparison.runner_up)
        return self.candidates[: sum(bool(side.sense) for side in sides)]

    def stops(self, word: ContextWord) -> list[Stop]:
        """A synset has a key for each of its words, so the one that this text calls for is used."""
        if word.source is None:
            return []
        keys = {word.source: word.source_sense}
        keys |= {candidate.synset: candidate.sense for candidate in reversed(self.candidates)}
        return [
            Stop(
                relation_label(link.relation),
                keys.get(link.synset) or next(iter(link.synset.senses), link.synset.name),
                meaning(link.synset.definition),
            )
            for link in (Link("can mean", word.source), *word.path)
        ]

    def __str__(self) -> str:
        blocks = [
            [f"{self.text!r}: {self.sense or 'no sense'}", self.summary],
            self._sentence_lines(),
            _bar_lines(self.comparison) if self.comparison else [],
            *map(self._path_lines, self.compared),
            self._candidate_lines(),
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def _sentence_lines(self) -> list[str]:
        line = "".join(_BRACKETS[piece.role].format(piece.text) for piece in self.sentence)
        return [f"  {line}"] if line else []

    def _path_lines(self, candidate: Candidate) -> list[str]:
        lines = []
        for word in candidate.paths:
            lines.append(f"  “{word.text}” sent {signed(word.carried)}")
            lines += [f"      {s.relation} {s.sense} ‘{s.meaning}’" for s in self.stops(word)]
        title = f"{candidate.sense} ‘{meaning(candidate.synset.definition)}’"
        if lines:
            return [f"Activation that reached {title}:", *lines]
        if terms := ", ".join(candidate.strongest_terms):
            return [f"Terms that {title} shares with the context's definitions:", f"  {terms}"]
        return []

    def _candidate_lines(self) -> list[str]:
        lines = [
            f"{rank:>3}. {each.score:.3f}  {each.sense}  {each.synset.definition}"
            for rank, each in enumerate(self.candidates, 1)
        ]
        return ["Candidates:", *lines] if lines else []


def _bar_lines(comparison: Comparison) -> list[str]:
    lines = [
        f"{sign} favours {f'{side.sense} {side}'.strip()}"
        for sign, side in (("+", comparison.leader), ("-", comparison.runner_up))
    ]
    rows = [(factor.name, factor.amount) for factor in comparison.factors]
    for label, amount in [*rows, (comparison.margin_label, comparison.margin)]:
        bar = "+-"[amount < 0] * round(_BAR_LENGTH * abs(amount) / comparison.largest)
        lines.append(f"  {signed(amount):>8}  {bar:{_BAR_LENGTH}}  {label}")
    return lines
