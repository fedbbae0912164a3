import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_san_wsd.evaluation.answers import answer, keys_of
from spacy_san_wsd.evaluation.scores import score
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.probabilities import probabilities
from spacy_san_wsd.methods.san_paper import PageRank, SanGlosses, SanPaper, VeronisIde
from tests.methods.generated import scratch_cache, thesauri_with_text
from tests.methods.real import POLYPS, RIVER, sentences_of, tagged_batch
from tests.methods.san_paper import plain
from tests.tiny import batch_of, synset, thesaurus_of

GLOSSED = thesaurus_of(
    synset("firm", "bank", "a firm that keeps money"),
    synset("shore", "bank", "land beside the water", hypernym="land"),
    synset("stream", "river", "flowing water"),
    synset("liquid", "water"),
    synset("sea", "water"),
    synset("cash", "money"),
    synset("land", "ground"),
)


def assert_agrees_with_plain_version(thesaurus, batch, method):
    scorer, relations = method.prepare(Knowledge.of(thesaurus)), plain.relations_of(thesaurus)
    expected = [
        plain.disambiguate(
            thesaurus, relations, words, method.threshold, method.weighting != "none"
        )
        for words in sentences_of(batch)
    ]
    sizes = [
        (outcome.nodes, outcome.edges, outcome.pulses) for outcome in scorer.inner.outcomes(batch)
    ]
    assert sizes == [size for _, size in expected]
    assert probabilities(scorer, batch) == pytest.approx(
        [s for row, _ in expected for s in row], abs=1e-6
    )


@given(thesauri_with_text(), st.sampled_from([0.0937, 1e-8]), st.sampled_from(["etf_inf", "none"]))
def test_san_paper_agrees_with_the_plain_version_on_generated_thesauri(case, threshold, weighting):
    assert_agrees_with_plain_version(*case, SanPaper(threshold, weighting))


def test_san_paper_agrees_with_the_plain_version_on_real_sentences(wordnet):
    assert_agrees_with_plain_version(wordnet, tagged_batch(wordnet, [POLYPS, RIVER]), SanPaper())


def test_san_paper_answers_all_of_senseval_2(evaluation_sets, knowledge):
    senseval = load_set(str(evaluation_sets / "senseval2/senseval2.data.xml"))
    answers = answer(senseval.corpus, knowledge.thesaurus, SanPaper().prepare(knowledge))
    result = score(senseval.gold, keys_of(answers))
    assert result.answered == result.words
    assert result.f1.value >= 0.455


@pytest.mark.parametrize(("method", "nodes", "edges"), [(VeronisIde, 7, 7), (SanGlosses, 8, 8)])
@scratch_cache()
def test_a_shared_gloss_word_connects_two_words(method, nodes, edges):
    # Two words, three senses, money and water; the hybrid adds land.
    scorer, batch = method().prepare(Knowledge.of(GLOSSED)), batch_of(GLOSSED, "bank river")
    (outcome,) = scorer.inner.outcomes(batch)
    assert (outcome.nodes, outcome.edges) == (nodes, edges)
    assert outcome.scores[1] > outcome.scores[0]
    (influence,) = scorer.explain(batch, 0)[1].influences
    assert (influence.target, GLOSSED.synsets.ids[influence.source]) == (1, "stream")
    assert [(step.relation, step.synset) for step in influence.path] == [("gloss_word", 1)]


@scratch_cache()
def test_the_senses_of_a_gloss_word_compete():
    thesaurus = thesaurus_of(
        synset("a", "first", "water"),
        synset("b", "second", "rain"),
        synset("liquid", "water rain"),
        synset("sea", "water"),
    )
    scorer = VeronisIde().prepare(Knowledge.of(thesaurus))
    (outcome,) = scorer.inner.outcomes(batch_of(thesaurus, "first second"))
    assert (outcome.nodes, outcome.edges) == (8, 2 + 2 + 3 + 1)


def test_a_path_names_each_relation(knowledge):
    thesaurus = knowledge.thesaurus
    batch, relations = tagged_batch(thesaurus, [POLYPS]), plain.relations_of(thesaurus)
    synsets = thesaurus.senses.synset
    accounts = SanPaper().prepare(knowledge).explain(batch, 5)
    assert len(accounts[0].influences) > 3
    for sense, account in zip(batch.candidates[5], accounts, strict=True):
        for influence in account.influences:
            at = influence.source
            assert at in synsets[batch.candidates[influence.target]]
            for step in influence.path:
                is_relation = (step.synset, step.relation) in relations[at]
                assert is_relation or step.relation == "competing_sense"
                at = step.synset
            assert at == synsets[sense]


def test_pagerank_solves_its_equation_over_the_whole_document():
    thesaurus = thesaurus_of(
        synset("firm", "bank", also="shore"),  # Rivals are not linked.
        synset("shore", "bank", mero_part="stream", also="stream", hypernym="land"),
        synset("stream", "river"),
        synset("land", "ground"),
    )
    scores = (
        PageRank()
        .prepare(Knowledge.of(thesaurus))
        .inner.score(batch_of(thesaurus, "bank river . ground"))
    )
    # A hub h with two leaves l: h = 0.15 + 0.85 * 2l and l = 0.15 + 0.85 * h / 2.
    hub = 0.405 / 0.2775
    np.testing.assert_allclose(scores, [0.15, hub, 0.15 + 0.425 * hub, 0.15 + 0.425 * hub])
