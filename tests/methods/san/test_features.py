from dataclasses import replace
from math import log1p

import numpy as np
import pytest

from spacy_san_wsd.corpora.tags import TAG_OF_NAME
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.methods.san.activation import as_matrix
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Scope
from spacy_san_wsd.methods.san.features.support import FLOOR
from spacy_san_wsd.methods.san.sense_vectors import build_centroids
from spacy_san_wsd.methods.san.slots import SLOTS, fill_slots
from tests.methods.generated import scratch_cache
from tests.methods.real import JURY, LOAN, RIVER, tagged_batch
from tests.tiny import batch_of, corpus_of, synset, thesaurus_of

TINY = thesaurus_of(
    synset("firm", "bank", count=1),
    synset("shore", "bank", count=1),
    synset("stream", "river"),
    synset("cash", "money"),
)

TRACEABLE = [
    "sentence",
    "document",
    "neighbours",
    "topics",
    "definitions",
    "usual_context",
    "clues",
    "projection",
]


@pytest.fixture(scope="module")
def scorer(knowledge):
    return San().prepare(knowledge)


@pytest.fixture(scope="module")
def context(scorer, wordnet):
    return Context(tagged_batch(wordnet, [RIVER, JURY, LOAN], [LOAN]), scorer.network)


@scratch_cache()
def tiny_scorer(labelled):
    return San().prepare(Knowledge.of(TINY, lambda: corpus_of(TINY, labelled)))


@pytest.mark.parametrize("scope", ["sentence", "document"])
def test_support_is_the_mean_overlap_with_the_other_words(scorer, context, scope):
    group, network = scorer.groups[scope], scorer.network
    senses = as_matrix(network.table.activations[context.rows], network.size)
    words = as_matrix(network.table.activations[context.word_rows], network.size)
    overlaps, scopes = (senses @ words.T).toarray(), group.scopes(context)
    expected = []
    for overlap, owner in zip(overlaps, context.owners, strict=True):
        weights = (
            context.idf * (scopes == scopes[owner]) * (context.entries != context.entries[owner])
        )
        expected.append(log1p(overlap @ weights / (weights.sum() + group.padding) / FLOOR))
    assert max(expected) > 1
    assert group.measure(context)[0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", TRACEABLE)
def test_what_the_words_gave_adds_up_to_the_feature(scorer, context, name):
    group = scorer.groups[name]
    values = group.measure(context)
    from_words = [scope is not Scope.WORD for scope in group.features.values()]
    assert values[from_words].any(axis=1).all()
    for target in range(len(context.batch)):
        credit = group.credit(context, target)
        assert credit.shape[2] == len(context.batch.words)
        expected = values[from_words, context.candidates_of(target)]
        # The projection rounds its inputs to bytes.
        tolerance = 0.05 if name == "projection" else 1e-3
        assert credit[from_words].sum(axis=2) == pytest.approx(expected, abs=tolerance)


def test_a_collocations_credit_goes_to_the_word_in_its_slot(scorer, context):
    group, slot, bank = scorer.groups["collocations"], SLOTS.index("word_after"), 1
    expected = np.zeros((context.sizes[bank], len(context.batch.words)))
    expected[:, bank + 1] = group.measure(context)[slot, context.candidates_of(bank)]
    assert expected.any()
    assert group.credit(context, bank)[slot] == pytest.approx(expected)


def test_a_collocation_is_a_smoothed_likelihood_ratio():
    scorer = tiny_scorer("river bank%shore . river bank%shore . money bank%firm")
    ratios = scorer.groups["collocations"].measure(
        Context(batch_of(TINY, "river bank"), scorer.network)
    )
    # "river" stands before (2 + 1) / (3 + 1) of nouns. Each sense is its own only sibling.
    usual, expected = 3 / 4, []
    for together, uses in [(0, 1), (2, 2)]:
        siblings = usual * (together + 2) / (uses * usual + 2)
        expected.append(np.log(siblings * (together + 1) / (uses * siblings + 1) / usual))
    assert ratios[SLOTS.index("word_before"), 1:] == pytest.approx(expected, abs=1e-6)


def test_slots_stop_at_the_sentences_edge():
    batch = batch_of(TINY, "money . bank of river money . river")
    batch.tags[2] = TAG_OF_NAME["ADP"]
    words = fill_slots(batch, TINY, np.arange(4)).words[:, 1]
    found = {slot: batch.words[word] for slot, word in zip(SLOTS, words, strict=True) if word >= 0}
    assert found == {
        "word_after": "of",
        "second_word_after": "river",
        "object_class": "money",
        "object_kind": "money",
    }


def test_an_unseen_sense_borrows_from_its_synonyms_and_siblings():
    thesaurus = thesaurus_of(
        synset("a", "car auto", hypernym="c"),
        synset("b", "bus", hypernym="c"),
        synset("c", "vehicle", hypernym="d"),
        synset("d", "thing"),
    )
    means = build_centroids(thesaurus, np.array([0]), np.array([[0.6]], np.float32), 5)
    # One use among five zeros gives 0.1 to each of the sense, its synset and its siblings.
    assert means.of(np.arange(4)).ravel() == pytest.approx([0.3, 0.2, 0.1, 0])


def test_a_sense_that_wins_elsewhere_in_its_document_is_favoured():
    model = replace(tiny_scorer("of"), priors=np.ones(4))
    context = Context(batch_of(TINY, "bank bank", "bank"), model.network)
    first_round = np.log([0.5, 0.5, 0.1, 0.9, 0.5, 0.5])
    # The second use gave 0.1 and 0.9 where 0.5 was expected. Two padding uses gave as expected.
    expected = np.log([(0.2 + 2) / 3, (1.8 + 2) / 3, 1, 1, 1, 1])
    assert model.repeats(context, first_round) == pytest.approx(expected)
