from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.readings import ByChoice, Readings, softmax_with_none
from spacy_san_wsd.storage.arrays import Ragged, offsets_from


def readings_of(*rows, split=()):
    """A row is a reading's first word, its last word and its odds against "no sense".

    Reading `n` has the one sense `n`. `split` lists the readings that are split verbs.
    """
    starts, lasts, odds = map(np.array, zip(*rows, strict=True))
    size, numbers = lasts.max() + 1, np.arange(len(rows))
    batch = Batch(
        words=["word"] * size,
        tags=np.zeros(size, np.int8),
        sentence_offsets=np.array([0, size]),
        document_offsets=np.array([0, 1]),
        starts=starts,
        ends=np.where(np.isin(numbers, split), starts, lasts) + 1,
        candidates=Ragged.of(numbers[:, None].tolist()),
        fit=np.zeros(len(rows), np.float32),
        is_context=np.ones(len(rows), bool),
    )
    return Readings.of(batch, lasts, np.log(odds), 0 * numbers)


def decide(*rows, split=()):
    readings = readings_of(*rows, split=split)
    return readings.decide(readings.logits)


@given(st.lists(st.lists(st.floats(-30, 30), min_size=1, max_size=4), min_size=1, max_size=4))
def test_none_is_one_more_option_with_a_logit_of_0(rows):
    offsets = offsets_from(list(map(len, rows)))
    chances = softmax_with_none(np.concatenate(rows), offsets)
    for row, (start, end) in zip(rows, pairwise(offsets), strict=True):
        assert chances[start:end] == pytest.approx(np.exp(row) / np.exp([*row, 0]).sum())


def test_extreme_logits_do_not_overflow():
    assert softmax_with_none(np.array([1e4, -1e4]), np.arange(3)) == pytest.approx([1, 0])


def test_a_word_has_no_sense_if_none_is_its_likeliest_reading():
    decision = decide((0, 0, 6), (0, 0, 3), (1, 1, 0.75), (1, 1, 0.75))
    assert decision.chances == pytest.approx([0.6, 0.3, 0.3, 0.3])
    assert decision.has_sense.tolist() == [True, False]


def test_an_expression_that_wins_is_the_context_and_its_words_keep_their_own_chances():
    rows = (0, 1, 3), (0, 0, 4), (1, 1, 9), (2, 2, 4)
    decision = decide(*rows)
    assert decision.chances == pytest.approx([0.75, 0.8, 0.9, 0.8])
    assert decision.has_sense.all()
    assert decision.is_inside.tolist() == [False, True, True, False]
    assert readings_of(*rows).batch.is_context.tolist() == [True, False, False, True]


def test_an_expression_that_loses_takes_its_chance_from_its_words():
    decision = decide((0, 1, 0.25), (0, 0, 3), (1, 1, 9))
    assert decision.chances == pytest.approx([0.2, 0.8 * 0.75, 0.8 * 0.9])
    assert decision.has_sense.tolist() == [False, True, True]
    assert not decision.is_inside.any()


def test_of_two_expressions_that_cross_the_likelier_wins():
    assert decide((0, 1, 3), (1, 2, 9)).has_sense.tolist() == [False, True]
    assert decide((0, 1, 9), (1, 2, 3)).has_sense.tolist() == [True, False]


def test_an_expression_yields_to_a_longer_one_that_holds_it_and_has_a_sense():
    assert decide((0, 2, 2), (0, 1, 99)).has_sense.tolist() == [True, False]
    assert decide((0, 2, 0.5), (0, 1, 99)).has_sense.tolist() == [False, True]


def test_a_split_verb_leaves_the_words_between_alone():
    decision = decide((0, 3, 9), (0, 0, 9), (1, 2, 9), (3, 3, 9), split=[0])
    assert decision.has_sense.all()
    assert decision.is_inside.tolist() == [False, True, False, True]


def test_any_other_scorer_shares_out_the_chance_that_a_word_has_a_sense():
    class Scorer:
        def score(self, batch):
            self.batch = batch
            return np.array([1, 3])

    scorer = Scorer()
    # The third reading is too far behind to be shown, and the second word has no sense.
    readings = readings_of((0, 0, 6), (0, 0, 2.9), (0, 0, 0.1), (1, 1, 0.5))
    weighed = ByChoice(scorer, np.ones(4)).weigh(readings)
    assert weighed.scores == pytest.approx([0.9 / 4, 0.9 * 3 / 4, 0, 0])
    assert weighed.is_shown.tolist() == [True, True, False, False]
    assert (len(scorer.batch), scorer.batch.candidates[0].tolist()) == (1, [0, 1])
    assert np.exp(scorer.batch.fit) == pytest.approx([1, 2.9 / 6])
