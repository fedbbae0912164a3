"""The leader against the runner-up: the margin between them, split into causes."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.pipeline import wording
from spacy_san_wsd.pipeline.explanation import Candidate, Comparison, Factor, Side

WORDS_SHOWN = 6
FAINT = 0.01  # A cause below this part of the largest is not shown by itself.
ROUNDING = 2e-3  # And this part is within the error of vectors that are stored as bytes.
REAL_DOUBT = 0.1  # Below this chance, "no sense" tells a reader less than the second sense does.

_NO_SENSE = Account({}, logarithmic=True)

Contender = tuple[Side, Account]


def compare(
    candidates: Sequence[Candidate],
    accounts: Sequence[Account],
    has_sense: bool,
    cause_of_word: Callable[[int], Factor],
) -> Comparison | None:
    """`cause_of_word` names a word of the batch. Words that get the same label are one cause."""
    contenders = _contenders(candidates, accounts, has_sense)
    if len(contenders) < 2:
        return None
    (leader, ahead), (runner_up, behind) = contenders[:2]
    amounts: dict[str, float] = defaultdict(float)
    words: dict[str, Factor] = {}
    for sign, account in ((1, ahead), (-1, behind)):
        untraced = account.parts if account.untraced is None else account.untraced
        for name, amount in untraced.items():
            amounts[wording.cause_label(name)] += sign * amount
        for word, amount in account.by_word.items():
            cause = cause_of_word(word)
            if not cause.tokens:
                amounts[cause.label] += sign * amount
                continue
            known = words.get(key := cause.label.casefold(), cause)
            tokens = tuple(sorted({*known.tokens, *cause.tokens}))
            words[key] = replace(known, amount=known.amount + sign * amount, tokens=tokens)
    others = [Factor(label, float(amount)) for label, amount in amounts.items()]
    margin = float(sum(ahead.parts.values()) - sum(behind.parts.values()))
    factors = _largest(list(words.values()), others)
    comparison = Comparison(leader, runner_up, margin, ahead.logarithmic, factors)
    return replace(comparison, margin=0.0, factors=()) if comparison.is_tie else comparison


def _contenders(
    candidates: Sequence[Candidate], accounts: Sequence[Account], has_sense: bool
) -> list[Contender]:
    """The candidates in order, with "no sense" among them if the method weighed it."""
    contenders = [
        (Side(each.sense, each.score, wording.meaning(each.synset.definition)), account)
        for each, account in zip(candidates, accounts, strict=True)
    ]
    if not accounts or not accounts[0].against_no_sense:
        return contenders
    best = candidates[0]
    chance = best.score * math.exp(-best.total)
    none = (Side("", chance, "no listed sense"), _NO_SENSE)
    if not has_sense:
        return [none, *contenders]
    # It may also beat each sense and lose only to their sum. Then it is no runner-up.
    if len(candidates) == 1 or max(REAL_DOUBT, candidates[1].score) < chance < best.score:
        return [contenders[0], none]
    return contenders


def _largest(words: list[Factor], others: list[Factor]) -> tuple[Factor, ...]:
    """The small causes are pooled, so that the sum stays."""
    largest = max((abs(factor.amount) for factor in words + others), default=0)
    shown, pools = [], []
    for factors, limit, label in (
        (words, WORDS_SHOWN, wording.OTHER_WORDS),
        (others, len(others), wording.REST),
    ):
        ranked = sorted(factors, key=lambda factor: -abs(factor.amount))
        count = sum(abs(factor.amount) > FAINT * largest for factor in ranked[:limit])
        shown += ranked[:count]
        if abs(rest := sum(factor.amount for factor in ranked[count:])) > ROUNDING * largest:
            pools.append(Factor(label, rest))
    return (*sorted(shown, key=lambda factor: -factor.amount), *pools)
