import json

import numpy as np
import pytest

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.definitions import load_definition_vectors
from spacy_san_wsd.methods.san.network import load_network
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.methods.san.word_vectors import VECTORS_FILE, word_vectors
from spacy_san_wsd.thesaurus.readers.extra_senses import extend
from tests.methods.generated import scratch_cache
from tests.tiny import synset, thesaurus_of


def vectors_of(*words):
    vectors, rows = word_vectors().embed(words)
    return vectors[rows]


def test_the_table_is_under_6_mb():
    assert VECTORS_FILE.stat().st_size < 6_000_000


def test_each_word_lies_nearest_to_its_relative():
    words = vectors_of("river", "loan", "guitar", "doctor", "trout", "keyboard", "soup")
    relatives = vectors_of("lake", "mortgage", "violin", "nurse", "salmon", "laptop", "stew")
    assert (unit_rows(words) @ unit_rows(relatives).T).argmax(axis=1).tolist() == list(range(7))


def test_a_common_word_counts_for_less():
    the, river = np.linalg.norm(vectors_of("the", "river"), axis=1)
    assert the < river / 5


def test_capitals_and_accents_make_no_difference():
    assert np.array_equal(vectors_of("RIVER", "Zürich"), vectors_of("river", "zurich"))


def test_an_unknown_word_is_spelt_in_pieces():
    word, near, far = unit_rows(vectors_of("guitarless", "guitar", "mortgage"))
    assert word @ near > word @ far + 0.3


@pytest.mark.parametrize("word", ["", "😀", "漢字"])
def test_a_word_with_no_known_letter_has_a_zero_vector(word):
    assert not vectors_of(word).any()


def test_a_texts_vector_is_the_sum_of_its_words():
    sums = word_vectors().sums([["river", "guitarless", "river"], []])
    assert sums[0] == pytest.approx([2, 1] @ vectors_of("river", "guitarless"), abs=1e-6)
    assert not sums[1].any()


@scratch_cache()
def test_a_users_sense_gets_a_vector_from_its_definition():
    base = thesaurus_of(
        synset("firm", "bank", "an institution that lends money", count=1),
        synset("shore", "bank", "land beside a river"),
        synset("fish", "trout", "a fish of cold water"),
    )
    line = {"id": "x", "lemmas": ["bank"], "pos": "NOUN", "definition": "a tilt of an aircraft"}
    knowledge = Knowledge(extend(base, json.dumps(line).encode(), "terms"), base)
    vectors = load_definition_vectors(knowledge, load_network(knowledge, True)).of(np.arange(4))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(np.ones(4), abs=0.02)
    assert (vectors_of("mortgage", "pilot") @ vectors.T).argmax(axis=1).tolist() == [0, 3]
