"""Features from the user's own usage notes. They are learnt in memory, at each load.

An entry's examples say two things, which are kept apart: how common its senses are, and what
their contexts are like. So ten examples of each sense do not make the senses equally common.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from spacy_san_wsd.corpora.usage import MarkedSentence
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.features.vectors import credit_for_inputs, inputs_of
from spacy_san_wsd.methods.san.labelled import Labelled, MarkedReader
from spacy_san_wsd.methods.san.vectors import chunks, paired_dots, unit_rows
from spacy_san_wsd.methods.san.word_vectors import BYTE_SCALE, word_vectors
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.forms import entries_in_any_pos, normalise

LEAST_SHARE = 0.001  # So that a clear context can still overrule a share of 1.
PRIOR_USES = 5  # With this many examples of a sense, its old prior counts half as much.
CENTROID_PADDING = 1.0  # So that one example says less than ten.
CLUE_REACH, CLUE_DECAY = 25, 0.25  # In words.
RIDGE = 3.0
SLOT_SCALE = 0.7  # Of the words in the slots, beside the sentence.
BALANCING_STEPS = 10
EXAMPLES_AT_ONCE = 1000


class UserUsage:
    features = {
        "usage_share": Scope.WORD,
        "usage_count": Scope.WORD,
        "usage_prior": Scope.WORD,
        "usage_sentence": Scope.SENTENCE,
        "usage_document": Scope.DOCUMENT,
        "usage_correction": Scope.SENTENCE,
        "usage_clues": Scope.SENTENCE,
    }

    def __init__(
        self, resources: Resources, usage: Usage, score: Callable[[Batch], Floats]
    ) -> None:
        """`score` is the untaught model's, whose errors on the examples are to be corrected."""
        self._thesaurus = thesaurus = resources.knowledge.thesaurus
        self._network, self._clues, self._score = resources.network, usage.clues, score
        self._reader = MarkedReader(resources.knowledge)
        self._forms = lru_cache(2**16)(self._forms_of)
        entries = np.unique(thesaurus.senses.entry[sorted(usage.senses)])
        taught = thesaurus.entries.senses.take(entries)
        # Each sense of a taught entry has a row, in rank order.
        self._rows = np.full(len(thesaurus.senses), -1, np.int32)
        self._rows[taught.values] = np.arange(len(taught.values))

        labels = self._rows[[sense for sense, _ in usage.examples]]
        bare = [
            (sense, MarkedSentence([thesaurus.entries.lemmas[entry]], 0))
            for entry, sense in zip(entries.tolist(), taught.firsts().tolist(), strict=True)
        ]
        priors = np.concatenate([chances for _, chances in self._read(bare)])
        shares = np.array([usage.shares.get(sense, np.nan) for sense in taught.values.tolist()])
        counts = np.bincount(labels, minlength=len(priors))
        self._by_row = _prior_features(priors, shares, counts, taught.owners())

        read = list(self._read(usage.examples))
        clues = [sorted(usage.clues.get(sense, ())) for sense in taught.values.tolist()]
        centroids = unit_rows(word_vectors().sums(clues)) * 2 * CENTROID_PADDING
        dimensions = centroids.shape[1]
        self._corrections = np.zeros((len(priors), len(_scales(dimensions))), np.float32)
        self._offsets = np.zeros(len(priors), np.float32)
        uses = defaultdict(list)
        for use, entry in enumerate(taught.owners()[labels].tolist()):
            uses[entry].append(use)
        for entry, own in uses.items():
            inputs = np.array([read[use][0] for use in own]) * _scales(dimensions)
            np.add.at(centroids, labels[own], inputs[:, :dimensions])
            seen, answers = np.unique(labels[own], return_inverse=True)
            if len(seen) > 1:
                chances = np.array([read[use][1] for use in own])[:, seen - taught.offsets[entry]]
                directions = _corrections(inputs, answers, chances)
                self._corrections[seen] = directions * _scales(dimensions)
                self._offsets[seen] = directions @ inputs.mean(axis=0)
        self._centroids = unit_rows(centroids, CENTROID_PADDING).astype(np.float32)

    def measure(self, context: Context) -> Floats:
        values = np.zeros((len(self.features), len(context.senses)), np.float32)
        own = np.flatnonzero(self._rows[context.senses] >= 0)
        if len(own):
            rows, owners, text = self._rows[context.senses[own]], context.owners[own], context.text
            targets, of_row = np.unique(owners, return_inverse=True)
            inputs = inputs_of(context, targets).astype(np.float32)
            values[:-1, own] = [
                *self._by_row[:, rows],
                paired_dots(self._centroids, rows, text.sentences, owners),
                paired_dots(self._centroids, rows, text.documents, context.batch.documents[owners]),
                paired_dots(self._corrections, rows, inputs, of_row) - self._offsets[rows],
            ]
            for candidate in own.tolist() if self._clues else ():
                values[-1, candidate] = sum(self._hits(context, candidate).values())
        return values

    def credit(self, context: Context, target: int) -> Floats:
        own = context.candidates_of(target)
        rows = self._rows[context.senses[own]]
        credit = np.zeros((len(self.features), len(rows), len(context.batch.words)))
        if rows[0] >= 0:
            credit[-4:-2] = context.text.credit(target, self._centroids[rows])
            credit[-2] = credit_for_inputs(context, target, self._corrections[rows] * BYTE_SCALE)
            for place, candidate in enumerate(range(own.start, own.stop)):
                for word, amount in self._hits(context, candidate).items():
                    credit[-1, place, word] = amount
        return credit

    def _read(self, examples: list[tuple[int, MarkedSentence]]) -> Iterator[tuple[Ints, Floats]]:
        """Each example's inputs, and the untaught model's chances for its entry's senses."""
        for part in chunks(len(examples), size=EXAMPLES_AT_ONCE):
            uses = Labelled.of(self._reader.corpus(examples[part]), self._thesaurus)
            inputs = inputs_of(Context(uses.batch, self._network), uses.targets)
            chances = self._score(uses.batch)
            for row, target in zip(inputs, uses.targets.tolist(), strict=True):
                yield row, chances[uses.batch.candidates.span(target)].copy()

    def _hits(self, context: Context, candidate: int) -> dict[int, float]:
        """The sense's clue words in its sentence. A field's terms count even with no entry."""
        clues = self._clues.get(int(context.senses[candidate]))
        if not clues:
            return {}
        batch, target = context.batch, context.owners[candidate]
        start, end = batch.starts[target], batch.ends[target]
        first, stop = batch.sentence_offsets[batch.sentences[target] :][:2]
        before = range(max(first, start - CLUE_REACH), start)
        return {
            word: float(max(start - word, word + 1 - end)) ** -CLUE_DECAY
            for word in (*before, *range(end, min(stop, end + CLUE_REACH)))
            if not clues.isdisjoint(self._forms(batch.words[word]))
        }

    def _forms_of(self, text: str) -> set[str]:
        word, lemmas = normalise(text), self._thesaurus.entries.lemmas
        found = {lemmas[entry] for entry in entries_in_any_pos(self._thesaurus, word)}
        return {word, *(found or [word.removesuffix("s")])}


def _scales(dimensions: int) -> Floats:
    """From the bytes of `inputs_of` to what the corrections are learnt on."""
    blocks = np.array([1, *[SLOT_SCALE] * 5], np.float32)
    return blocks.repeat(dimensions) / np.float32(BYTE_SCALE)


def _prior_features(priors: Floats, shares: Floats, counts: Ints, entries: Ints) -> Floats:
    """(3, senses) A share takes the prior's place. Without any, the examples' counts move it."""

    def total(values: Any) -> Any:
        return np.bincount(entries, values)[entries]

    is_given = ~np.isnan(shares)
    has_shares = total(is_given) > 0
    rest = (1 - total(np.nan_to_num(shares))) * priors / (total(priors * ~is_given) + 1e-12)
    wanted = np.maximum(np.where(is_given, shares, rest), LEAST_SHARE)
    return np.array(
        [
            np.log(wanted / priors) * has_shares,
            np.log1p(counts) * ~has_shares,
            -np.log(priors) * counts / (counts + PRIOR_USES) * ~has_shares,
        ]
    )


def _corrections(inputs: Floats, answers: Ints, chances: Floats) -> Floats:
    """(senses, inputs) Ridge regression on the model's errors, once it has the examples' prior.

    An error is at most 1, so a wrong example has no more say than a right one.
    """
    right = np.eye(chances.shape[1])[answers]
    for _ in range(BALANCING_STEPS):
        chances = chances * right.sum(axis=0) / chances.sum(axis=0)
        chances /= chances.sum(axis=1, keepdims=True)
    centred, errors = inputs - inputs.mean(axis=0), right - chances
    uses, size = centred.shape
    if uses < size:  # The two forms are equal, and each is the faster on one side.
        return np.linalg.solve(centred @ centred.T + RIDGE * np.eye(uses), errors).T @ centred
    return np.linalg.solve(centred.T @ centred + RIDGE * np.eye(size), centred.T @ errors).T
