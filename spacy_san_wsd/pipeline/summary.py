"""One plain sentence on what decided."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_san_wsd.pipeline import wording
from spacy_san_wsd.pipeline.explanation import Candidate, Comparison, Factor

WORDS_NAMED = 3
NOTABLE = 1 / 3  # A cause is named if it has this part of the main one's amount.
SLIGHT = 0.1  # The context's dissent is worth a mention from this part on.

# After "because", and after "although".
_CLAUSES = {
    wording.USUAL: ("it is the more usual sense", "the other is the more usual sense"),
    wording.LISTED_FIRST: ("the thesaurus lists it first", "another is listed first"),
}


class Cause(NamedTuple):
    amount: float
    because: str
    although: str
    is_context: bool


def summarise(
    text: str,
    reason: str,
    candidates: Sequence[Candidate],
    comparison: Comparison | None,
    is_known: bool = False,
) -> str:
    if reason:
        return f"“{text}” gets no sense: {reason[0].lower()}{reason[1:]}"
    best = candidates[0]
    verb = "means" if best.score > 0.5 else "may mean"
    start = f"“{text}” {verb} ‘{wording.meaning(best.synset.definition)}’"
    start += f" ({wording.percent(best.score)})"
    if is_known and len(candidates) == 1:
        return f"{start}, since it was given as a known sense."
    if comparison is None or len(candidates) == 1:
        return f"{start}, the only sense that fits its form and part of speech."
    if comparison.is_tie:
        tied = sum(candidate.score == best.score for candidate in candidates) - 1
        rivals = comparison.runner_up if tied == 1 else f"{tied} other senses"
        return f"{start}: it ties with {rivals}, and wins only by being listed first."
    if not comparison.runner_up.score:
        helping = [factor for factor in comparison.factors if factor.amount > 0]
        return f"{start}, {_why(helping)}; no other sense scores anything."
    return f"{start} rather than {comparison.runner_up}, {_why(comparison.factors)}."


def _why(factors: Sequence[Factor]) -> str:
    causes = sorted(_causes(factors), key=lambda cause: -cause.amount)
    if not causes or causes[0].amount <= 0:
        return "by a margin too small to trace"
    main, least = causes[0], NOTABLE * causes[0].amount
    why = f"{'mainly ' * (len(causes) > 1)}because {main.because}"
    if causes[-1].amount < -least:
        return f"{why}, although {causes[-1].although}"
    if len(causes) > 1 and causes[1].amount > least:
        why += f", and also because {causes[1].because}"
    if any(each.is_context and each.amount < -SLIGHT * main.amount for each in causes):
        why += "; the context slightly favours the other"
    return why


def _causes(factors: Sequence[Factor]) -> list[Cause]:
    """The context words count as one cause, since some may cancel what others give."""
    words = [each for each in factors if each.tokens or each.label == wording.OTHER_WORDS]
    causes = [
        Cause(each.amount, *_CLAUSES.get(each.label, _plain_clauses(each.label)), is_context=False)
        for each in factors
        if each not in words and each.label != wording.REST
    ]
    if total := sum(each.amount for each in words):
        names = _names(words, total)
        causes.append(Cause(total, *_plain_clauses(names), is_context=True))
    return causes


def _plain_clauses(label: str) -> tuple[str, str]:
    return f"of {label}", f"the other gets more from {label}"


def _names(words: list[Factor], total: float) -> str:
    """The few words that do most of what all of them do together."""
    agreeing = [each for each in words if each.tokens and each.amount / total > 0]
    agreeing.sort(key=lambda each: -abs(each.amount))
    named = [each for each in agreeing[:WORDS_NAMED] if each.amount / agreeing[0].amount >= NOTABLE]
    if not named:
        return "the text as a whole"
    names = wording.listed([each.name for each in named])
    is_most = sum(each.amount for each in named) / total >= 0.5
    return names if is_most else f"many words, such as {names}"
