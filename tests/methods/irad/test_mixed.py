from dataclasses import replace

import numpy as np
import pytest

from spacy_san_wsd.evaluation.answers import answer
from spacy_san_wsd.evaluation.report import report
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.irad import Irad
from spacy_san_wsd.methods.probabilities import winners
from tests.methods.real import LOAN, RIVER, tagged_batch


@pytest.fixture(scope="module")
def scorer(knowledge):
    return Irad().prepare(knowledge)


def test_one_word_gets_the_sense_that_each_context_calls_for(scorer, wordnet):
    batch = tagged_batch(wordnet, [RIVER], [LOAN])
    chosen = batch.candidates.values[winners(batch, scorer.score(batch))]
    assert [wordnet.senses.keys[chosen[t]] for t in (1, 6)] == ["bank%1:17:01::", "bank%1:14:00::"]
    assert "money" in list(scorer.explain(batch, 6)[1].terms)[:3]


def test_other_sentences_count_through_the_document(scorer, wordnet):
    money = scorer.explain(tagged_batch(wordnet, ["bank.n", "loan.n money.n"]), 0)[1]
    assert money.parts["sentence"] == pytest.approx(0)
    assert money.parts["document"] > 0


def test_with_no_context_the_counts_and_the_fit_decide(scorer, wordnet):
    batch = tagged_batch(wordnet, ["bank.n"])
    scores = scorer.score(batch)
    assert (np.diff(scores) < 0).all()
    fit = np.zeros(len(scores))
    fit[0] = -2
    misfit = scorer.score(replace(batch, fit=fit))
    assert misfit[0] / misfit[1] == pytest.approx(scores[0] / scores[1] * np.exp(-2))


def test_beats_the_first_sense_on_all(scorer, wordnet, evaluation_sets):
    everything = load_set(str(evaluation_sets / "ALL/ALL.data.xml"))
    result = report(everything, wordnet, answer(everything.corpus, wordnet, scorer))
    assert result.overall.answered == result.overall.words
    assert result.overall.f1.value >= 0.658
    assert result.departs_from_first_sense.value >= 0.03
