"""Why a token got its sense, in plain names and numbers."""

from dataclasses import dataclass, field

from spacy_san_wsd.thesaurus.synset import Synset

# `str()` gives the evidence for this many candidates, and this many items of each kind.
_DETAILED_CANDIDATES = 3
_ITEMS = 5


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

    def __str__(self) -> str:
        line = f"{self.amount:+.3f} {self.text!r} (token {self.start})"
        if self.source is None:
            return line
        links = "".join(f" -{link.relation}-> {link.synset.name}" for link in self.path)
        return f"{line}: {self.source.name}{links}"


@dataclass(frozen=True)
class Candidate:
    sense: str
    score: float  # Its share among the candidates, as in `token._.sense_candidates`.
    synset: Synset
    # What each kind of evidence gave. The sum, or exp(sum) if `logarithmic`, is in proportion to
    # `score` among the token's candidates.
    parts: dict[str, float]
    logarithmic: bool = False
    context: tuple[ContextWord, ...] = ()  # Strongest first.
    terms: dict[str, float] = field(default_factory=dict)  # Shared with the context.

    @property
    def total(self) -> float:
        return sum(self.parts.values())

    def evidence_lines(self) -> list[str]:
        parts = ", ".join(
            f"{name} {round(amount, 6) + 0:+.3g}" for name, amount in self.parts.items()
        )
        lines = [f"{'log score' if self.logarithmic else 'score'} {self.total:.3g} = {parts}"]
        lines += map(str, self.context[:_ITEMS])
        if self.terms:
            strongest = sorted(self.terms.items(), key=lambda term: -abs(term[1]))[:_ITEMS]
            lines.append("shared terms: " + ", ".join(f"{t} {w:.3g}" for t, w in strongest))
        return lines


@dataclass(frozen=True)
class Explanation:
    text: str  # The word, or the whole expression that it is part of.
    tokens: tuple[int, ...]  # Its positions in the doc.
    sense: str  # Empty if it gets none.
    reason: str  # Why it gets none, or empty.
    candidates: tuple[Candidate, ...] = ()  # Best first.

    def __str__(self) -> str:
        lines = [f"{self.text!r}: {self.sense or f'no sense. {self.reason}'}"]
        for rank, candidate in enumerate(self.candidates, 1):
            lines.append(
                f"{rank:>3}. {candidate.score:.3f}  {candidate.sense}  "
                f"{candidate.synset.definition}"
            )
            if rank <= _DETAILED_CANDIDATES:
                lines += [f"{'':12}{line}" for line in candidate.evidence_lines()]
        return "\n".join(lines)
