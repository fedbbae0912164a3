"""On raw text, a word's lemma, its tag and whether it has a sense at all are in doubt too."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.probabilities import probabilities
from spacy_san_wsd.methods.protocol import Account, Explainer, Scorer
from spacy_san_wsd.storage.arrays import (
    Bools,
    Floats,
    Ints,
    Ragged,
    offsets_from,
    owners,
    pair_keys,
)
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

READING_CLASSES = (*POS_NAMES, "name", "expression")
NAME, EXPRESSION = len(POS_NAMES), len(POS_NAMES) + 1
CERTAIN = 50.0  # The logit of a reading that was given.
# A method that cannot weigh readings sees only those with this part of the best one's chance.
LEAST_RIVAL = 0.05


@dataclass(frozen=True, eq=False)
class Readings:
    """A *reading* is a word or an expression as one entry: its common senses, or a kind of name.

    Those of the same words are one *choice*, in which "no sense" competes too, with a logit of 0.
    """

    batch: Batch  # One target for each reading.
    lasts: Ints  # Each one's last word. For a split verb, the particle.
    logits: Floats  # From spelling and grammar alone. Each choice has its highest first.
    classes: Ints  # Indexes `READING_CLASSES`.
    offsets: Ints  # (choices + 1,)
    is_known: Bools  # The user has said that its words have a sense.

    @classmethod
    def of(
        cls, batch: Batch, lasts: Ints, logits: Floats, classes: Ints, is_known: Bools | None = None
    ) -> "Readings":
        """The readings that win by their logits alone become the batch's context."""
        offsets = choice_offsets(batch.starts, lasts)
        readings = cls(
            batch,
            lasts,
            logits,
            classes,
            offsets,
            np.zeros(len(lasts), bool) if is_known is None else is_known,
        )
        outcome = readings.decide(logits)
        is_context = np.zeros(len(lasts), bool)
        is_context[offsets[:-1]] = outcome.has_sense & ~outcome.is_inside
        return replace(readings, batch=replace(batch, is_context=is_context))

    @classmethod
    def given(cls, batch: Batch) -> "Readings":
        """For text that brings its own lemmas and tags."""
        targets = np.arange(len(batch) + 1)
        return cls(
            batch,
            batch.ends - 1,
            np.full(len(batch), CERTAIN),
            batch.tags[batch.starts],
            targets,
            np.zeros(len(batch), bool),
        )

    @cached_property
    def choices(self) -> Ints:
        """Each reading's."""
        return owners(self.offsets)

    def words_of(self, choice: int) -> list[int]:
        reading = self.offsets[choice]
        words = list(range(self.batch.starts[reading], self.batch.ends[reading]))
        return words if words[-1] == self.lasts[reading] else [*words, int(self.lasts[reading])]

    def of_first_words(self, values: Floats) -> Floats:
        """For an expression, the value of its first word's likeliest reading. For a word, 0."""
        starts, firsts = self.batch.starts, self.offsets[:-1]
        is_run, by_word = self.lasts > starts, np.zeros(len(self.batch.words))
        words = firsts[~is_run[firsts]]
        by_word[starts[words]] = values[words]
        return by_word[starts] * is_run

    def decide(self, logits: Floats) -> "Decision":
        """Which choices get a sense, and the chance of each reading."""
        logits = logits + CERTAIN * self.is_known
        chances, firsts = softmax_with_none(logits, self.offsets), self.offsets[:-1]
        totals, has_sense = (
            np.add.reduceat(chances, firsts),
            np.maximum.reduceat(logits, firsts) > 0,
        )
        starts, is_run = self.batch.starts[firsts], self.lasts[firsts] > self.batch.starts[firsts]
        runs = [(choice, self.words_of(choice)) for choice in np.flatnonzero(is_run).tolist()]
        # An expression yields to a longer one that holds it, and otherwise to a likelier one.
        held = {
            tuple(words[a : a + n])
            for choice, words in runs
            if len(words) > 2 and has_sense[choice]
            for n in range(2, len(words))
            for a in range(len(words) - n + 1)
        }
        runs.sort(key=lambda run: (tuple(run[1]) in held, -totals[run[0]]))
        taken, alone = [False] * len(self.batch.words), [1.0] * len(self.batch.words)
        for choice, words in runs:
            if has_sense[choice] and not any(taken[word] for word in words):
                for word in words:
                    taken[word] = True
            else:
                has_sense[choice] = False
                for word in words:
                    alone[word] *= 1 - totals[choice]
        is_inside = ~is_run & np.array(taken, bool)[starts]
        chances *= np.where(is_run | is_inside, 1, np.array(alone)[starts])[self.choices]
        return Decision(chances, has_sense, is_inside)


class Decision(NamedTuple):
    chances: Floats  # For each reading.
    has_sense: Bools  # For each choice.
    is_inside: Bools  # For each choice: whether it is a word of an expression that won.


class Weighed(NamedTuple):
    decision: Decision
    scores: Floats  # For each candidate, the chance that it is right.
    is_shown: Bools  # For each candidate, whether the method saw it.


@runtime_checkable
class ReadingScorer(Protocol):
    """A scorer may also have a say in which reading is right."""

    def weigh(self, readings: Readings) -> Weighed: ...

    def explain_choice(self, readings: Readings, choice: int) -> list[Account]:
        """One account for each candidate of the choice that was shown."""


@dataclass(frozen=True, eq=False)
class ByChoice:
    """Shows any other scorer one target for each word or expression that is to get a sense."""

    scorer: Scorer
    counts: Floats  # Each sense's, smoothed.

    def weigh(self, readings: Readings) -> Weighed:
        """The scorer shares out the chance that the choice has a sense at all."""
        batch, shown, _ = self._merged(readings)
        decision, scores = readings.decide(readings.logits), np.zeros(len(shown))
        totals = np.add.reduceat(decision.chances, readings.offsets[:-1])[decision.has_sense]
        scores[shown] = probabilities(self.scorer, batch) * totals[batch.owners]
        return Weighed(decision, scores, shown)

    def explain_choice(self, readings: Readings, choice: int) -> list[Account]:
        batch, shown, firsts = self._merged(readings)
        target, offsets = (
            firsts.searchsorted(readings.offsets[choice]),
            readings.batch.candidates.offsets,
        )
        shown = shown[offsets[readings.offsets[choice]] : offsets[readings.offsets[choice + 1]]]
        if not shown.any():
            return []
        if isinstance(self.scorer, Explainer):
            accounts = self.scorer.explain(batch, int(target))
        else:
            accounts = [
                Account({"method": p})
                for p in probabilities(self.scorer, batch)[batch.candidates.span(target)]
            ]
        return [
            replace(
                account,
                influences=tuple(
                    replace(each, target=int(firsts[each.target])) for each in account.influences
                ),
            )
            for account in accounts
        ]

    def _merged(self, readings: Readings) -> tuple[Batch, Bools, Ints]:
        """The batch, which candidates it has, and the first reading of each of its targets."""
        batch, choices, logits = readings.batch, readings.choices, readings.logits
        has_sense = readings.decide(logits).has_sense
        behind = logits - logits[readings.offsets[:-1]][choices]
        shown = (has_sense[choices] & (behind >= np.log(LEAST_RIVAL)))[batch.owners]
        firsts = readings.offsets[:-1][has_sense]
        offsets = offsets_from(
            np.bincount(choices[batch.owners], shown, len(has_sense))[has_sense].astype(int)
        )
        # A reading's logit has its counts in it, and `fit` is what remains without them.
        masses = np.bincount(
            batch.owners, self.counts[batch.candidates.values] * np.exp(batch.fit), len(batch)
        )
        fit = (batch.fit + (behind - np.log(masses))[batch.owners])[shown]
        fit -= np.maximum.reduceat(fit, offsets[:-1])[owners(offsets)]
        merged = replace(
            batch,
            starts=batch.starts[firsts],
            ends=batch.ends[firsts],
            candidates=Ragged(batch.candidates.values[shown], offsets),
            fit=fit.astype(np.float32),
            is_context=batch.is_context[firsts],
        )
        return merged, shown, firsts


def choice_offsets(firsts: Ints, lasts: Ints) -> Ints:
    """The readings of the same words are side by side."""
    return np.append(np.flatnonzero(np.diff(pair_keys(firsts, lasts), prepend=-1)), len(lasts))


def softmax_with_none(logits: Floats, offsets: Ints) -> Floats:
    """Each row has one more option, with a logit of 0, which takes what these leave of 1.

    >>> softmax_with_none(np.log([1, 2, 9]), np.array([0, 2, 3])).round(2).tolist()
    [0.25, 0.5, 0.9]
    """
    odds = np.exp(np.minimum(logits, 2 * CERTAIN))
    return odds / (1 + np.add.reduceat(odds, offsets[:-1])).repeat(offsets[1:] - offsets[:-1])
