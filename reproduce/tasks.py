"""Labelled words, and a method's mark on each of them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.scores import Rate, rate
from spacy_san_wsd.methods.baselines import Random
from spacy_san_wsd.methods.batch import Batch, batch_from_corpus
from spacy_san_wsd.methods.probabilities import winners
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints
from spacy_san_wsd.thesaurus.tables import Thesaurus

RANDOM_RUNS = 10

TextTable = list[list[str]]  # A table, with its header first.


@dataclass(frozen=True, eq=False)
class Marks:
    """One value for each word that was asked."""

    right: Floats  # 1 or 0, with the earlier sense winning a tie. For several runs, their mean.
    drawn: Floats  # The chance of being right if a tie is drawn at random.
    tied: Bools


@dataclass(frozen=True, eq=False)
class Task:
    batch: Batch
    is_right: Bools  # For each candidate.
    asked: Ints  # The targets that have a right candidate. The others are only context.

    @classmethod
    def of(
        cls, corpus: Corpus, thesaurus: Thesaurus, gold_of: Callable[[int], Collection[str]]
    ) -> "Task":
        """`gold_of` gives the right sense keys of a word of the corpus."""
        batch = batch_from_corpus(corpus, thesaurus)
        gold, keys = list(map(gold_of, batch.starts.tolist())), thesaurus.senses.keys.tolist()
        pairs = zip(batch.owners.tolist(), batch.candidates.values.tolist(), strict=True)
        is_right = np.array([keys[sense] in gold[target] for target, sense in pairs], bool)
        return cls(batch, is_right, np.unique(batch.owners[is_right]))

    @property
    def polysemy(self) -> Ints:
        return self.batch.candidates.lengths()[self.asked]

    @property
    def documents(self) -> Ints:
        return self.batch.documents[self.asked]

    def marks(self, scores: Floats) -> Marks:
        owners, best = self.batch.owners, winners(self.batch, scores)
        is_top = scores == scores[best][owners]
        tops = np.bincount(owners, is_top)[self.asked]
        drawn = np.bincount(owners, is_top & self.is_right)[self.asked] / tops
        return Marks(self.is_right[best][self.asked].astype(float), drawn, tops > 1)

    def random_marks(self) -> Marks:
        runs = [self.marks(Random(seed).score(self.batch)).right for seed in range(RANDOM_RUNS)]
        mean = np.mean(runs, axis=0)
        return Marks(mean, mean, np.zeros(len(mean), bool))


def accuracy(marks: Floats) -> Rate:
    return rate(float(marks.sum()), len(marks))


def paired_test(first: Floats, second: Floats) -> tuple[int, int, float]:
    """McNemar's exact test: the words that only the first gets right, only the second, and p."""
    wins, losses = int((first > second).sum()), int((first < second).sum())
    return wins, losses, float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0


def percent(marks: Floats | Bools) -> str:
    return f"{100 * marks.mean():.1f}"


def beside(ours: str, published: float | None) -> str:
    return ours if published is None else f"{ours} [{published:,}]"
