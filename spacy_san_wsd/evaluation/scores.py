"""Precision, recall and F1 with their 95% intervals, and calibration."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.evaluation.answers import Answers
from spacy_san_wsd.evaluation.keys import Keys

Z_95 = 1.959964
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Rate:
    """A share from 0 to 1, with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.value:.1f} ({100 * self.low:.1f}-{100 * self.high:.1f})"


@dataclass(frozen=True)
class Score:
    words: int
    answered: int
    correct: float
    precision: Rate
    recall: Rate
    f1: Rate


def rate(successes: float, trials: float) -> Rate:
    """With Wilson's score interval."""
    if not trials:
        return Rate(0.0, 0.0, 1.0)
    share = successes / trials
    centre = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    margin = Z_95 * math.sqrt(trials * share * (1 - share) + Z_95**2 / 4) / (trials + Z_95**2)
    return Rate(share, max(0.0, centre - margin), min(1.0, centre + margin))


def credit(gold: Collection[str], given: Collection[str]) -> float:
    """A sense is right if it is any of the gold keys. Several given senses share one point."""
    return sum(sense in gold for sense in given) / len(given)


def score(gold: Keys, given: Keys, instances: Collection[str] | None = None) -> Score:
    """Over some of the gold instances, or all of them."""
    instances = gold.keys() if instances is None else instances
    credits = [credit(gold[i], given[i]) for i in instances if i in given]
    words, answered, correct = len(instances), len(credits), math.fsum(credits)
    return Score(
        words,
        answered,
        correct,
        precision=rate(correct, answered),
        recall=rate(correct, words),
        # 2PR / (P + R) is the correct answers over the mean of the two denominators.
        f1=rate(correct, (answered + words) / 2),
    )


def calibration_error(gold: Keys, answers: Answers) -> float:
    """The mean gap between score and accuracy, over the answers in bins of equal width."""
    if not answers:
        return 0.0
    claimed = np.array([given.score for given in answers.values()])
    right = np.array([given.sense in gold[instance] for instance, given in answers.items()])
    bins = np.minimum((claimed * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, weights=right - claimed)).sum() / len(answers))
