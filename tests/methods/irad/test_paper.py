import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_san_wsd.methods.irad import IradPaper
from spacy_san_wsd.methods.irad.measures import conditional_probabilities, irad_similarity
from spacy_san_wsd.methods.irad.paper import TERM_FREQUENCIES, balanced
from spacy_san_wsd.methods.irad.terms import TermIndex
from spacy_san_wsd.methods.irad.vectors import sense_vectors, through_definitions
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.parts_of_speech import VERB
from tests.methods.generated import scratch_cache, thesauri_with_text
from tests.methods.irad.plain import Plain
from tests.methods.real import JURY, POLYPS, sentences_of, tagged_batch
from tests.tiny import batch_of, synset, thesaurus_of

TABLE_2 = np.array([[1, 2, 0, 1], [0, 1, 1, 0], [1, 0, 2, 0], [1, 0, 1, 0], [0, 1, 0, 2]], float)

# Section 3.2's example, with the synsets that the paper quotes.
ADMINISTRATION = thesaurus_of(
    synset("a", "administration disposal", "a method of tending to (especially business) matters"),
    synset("m1", "method", "a way of doing something, esp. a systematic one", hypernym="k"),
    synset("m2", "wise method", "a way of doing or being"),
    synset("k", "know-how", "the (technical) knowledge and skill required", hypernym="p"),
    synset("p", "ability power", "possession of the qualities required", hypernym="c"),
    synset("c", "cognition knowledge", "the psychological result of perception", hypernym="f"),
    synset("f", "psychological_feature", "a feature of the mental life of a living organism"),
    synset("t", "tend", pos=VERB),
)


def table_2_probabilities():
    return conditional_probabilities(TABLE_2.ravel(), np.arange(0, 21, 4)).reshape(5, 4)


def test_table_2_gives_the_papers_distributions():
    expected = [
        [0.25, 0.5, 0, 0.25],
        [0, 0.5, 0.5, 0],
        [0.333, 0, 0.667, 0],
        [0.5, 0, 0.5, 0],
        [0, 0.333, 0, 0.667],
    ]
    np.testing.assert_allclose(table_2_probabilities(), expected, atol=5e-4)


def test_information_radius_on_table_2():
    context, *senses = table_2_probabilities()
    shared = [(context > 0) & (sense > 0) for sense in senses]
    radii = [
        2 - 2 * irad_similarity(context[both], sense[both]).sum()
        for sense, both in zip(senses, shared, strict=True)
    ]
    # In bits. C and S1 agree on "committee", and half of each lies where the other has nothing.
    assert radii[0] == pytest.approx(1)
    assert radii[2] == pytest.approx(0.75 + 0.5 + math.log2(2 / 3) / 4 + math.log2(4 / 3) / 2)
    assert np.argmin(radii) == 3


@scratch_cache()
def test_the_administration_example_weighs_each_term_once_by_its_level():
    index = TermIndex.of(Knowledge.of(ADMINISTRATION))
    vectors = sense_vectors(index, (0,), through_definitions)
    stems = [index.glosses.stems[term] for term in vectors.terms.values]
    weights = dict(zip(stems, vectors.weights, strict=True))
    by_level = [
        "administr dispos method tend especi busi matter wai systemat wise",
        "know-how technic knowledg skill requir the",
        "abil power possess qualiti",
        "cognit psycholog result percept",
        "featur mental life organ",
    ]
    for level, terms in enumerate(by_level, 1):
        assert {weights[term] for term in terms.split()} == {1 / level}
    assert not {"a", "of", "to"} & set(weights)


def test_a_weight_is_divided_by_its_frequency_and_squared():
    assert balanced(np.array([1, 0.5]), np.array([4, 5])) == pytest.approx([1 / 16, 1 / 100])


@scratch_cache()
def test_the_document_can_be_the_context():
    thesaurus = thesaurus_of(
        synset("firm", "bank", "money"),
        synset("shore", "bank", "water"),
        synset("r", "sea", "water"),
    )
    knowledge, batch = Knowledge.of(thesaurus), batch_of(thesaurus, "bank . sea")
    assert not IradPaper().prepare(knowledge).inner.score(batch)[:2].any()
    scorer = IradPaper(context="document").prepare(knowledge)
    assert [list(account.terms) for account in scorer.explain(batch, 0)] == [[], ["water"]]


def assert_agrees(plain, knowledge, batch, settings):
    expected = [
        similarity
        for sentence in sentences_of(batch)
        for word in sentence
        for similarity in (plain.similarities(word, sentence, settings) if word[1:] else [1])
    ]
    assert settings.prepare(knowledge).inner.score(batch) == pytest.approx(
        expected, rel=1e-6, abs=1e-13
    )


@given(
    thesauri_with_text(), st.sampled_from(["irad", "cosine"]), st.sampled_from([*TERM_FREQUENCIES])
)
def test_agrees_with_the_plain_version_on_generated_thesauri(case, similarity, term_frequency):
    thesaurus, batch = case
    settings = IradPaper(similarity, term_frequency)
    with scratch_cache():
        assert_agrees(Plain(thesaurus), Knowledge.of(thesaurus), batch, settings)


def test_agrees_with_the_plain_version_on_real_sentences(knowledge):
    index = TermIndex.of(knowledge)  # Counting all of WordNet plainly would take a minute.
    counts = dict(zip(index.glosses.stems.tolist(), index.gloss_counts.tolist(), strict=True))
    batch = tagged_batch(knowledge.thesaurus, [JURY, POLYPS])
    assert_agrees(Plain(knowledge.thesaurus, counts), knowledge, batch, IradPaper())
