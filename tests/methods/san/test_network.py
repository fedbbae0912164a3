from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, eye_array

from spacy_san_wsd.methods.san import activation, network
from spacy_san_wsd.methods.san.graph import GlossWords, outgoing, relation_edges
from spacy_san_wsd.methods.san.sparse import strongest
from spacy_san_wsd.storage.arrays import distinct
from spacy_san_wsd.storage.counts import CountTable, scrambled
from tests.tiny import synset, thesaurus_of


def sparse(rows):
    return csr_array(np.array(rows, np.float32))


def test_relations_have_the_papers_weights():
    thesaurus = thesaurus_of(
        synset("a", "car", hypernym="b", mero_part="d"),
        synset("b", "vehicle"),
        synset("c", "taxi", hypernym="a"),
        synset("d", "wheel"),
    )
    # Two of car's three edges are in the taxonomy, which 3 of the 4 nodes have. Only car has parts.
    expected = [0, 2 / 3 * log(5 / 3), 2 / 3 * log(5 / 3), 1 / 3 * log(5 / 1)]
    assert relation_edges(thesaurus).toarray()[0] == pytest.approx(expected)


def test_output_is_shared_equally_among_the_kinds_of_link_that_a_node_has():
    relations, mentions = sparse([[0, 3, 1, 0]]), sparse([[0, 0, 1, 1]])
    edges = outgoing(relations, mentions, np.array([1, 1, 1, 4]), sparse([[0, 0, 0, 0]]))
    assert edges.toarray()[0] == pytest.approx([0, 0.375, 0.125 + 0.1, 0.4])


def test_two_pulses_along_a_chain():
    edges = sparse([[0, 1, 0], [0.25, 0, 0.75], [0, 1, 0]])
    levels = activation.spread(eye_array(3, dtype=np.float32, format="csr"), edges)
    assert levels.toarray()[0] == pytest.approx([1.5 + 0.25, 1, 0.75])


def test_a_hub_is_damped_and_activation_vectors_have_length_one():
    levels = sparse([[1, 1], [0, 31]])
    pattern = activation.damped(levels, activation.hub_damping(levels)).toarray()[0]
    # The second node receives 32 in all, and the root of 32 ** -0.8 is a quarter.
    assert pattern == pytest.approx(np.array([4, 1]) / sqrt(17))


def test_packed_activation_vectors_overlap_as_their_rows_do():
    packed = activation.pack(sparse([[0.6, 0, 0.8], [1, 0, 0], [0.8, 0.6, 0], [0, 1, 0]]))
    overlaps = network.overlaps(packed, np.array([0, 1]), np.array([2, 3]))
    assert overlaps == pytest.approx([0.48, 0], abs=1e-3)


def test_a_gloss_word_links_to_the_sense_that_lies_near_its_synset():
    thesaurus = thesaurus_of(
        synset("firm", "bank", count=9),
        synset("shore", "bank"),
        synset("stream", "river", "water between the banks"),
    )
    words = GlossWords.of(thesaurus, np.array([9.0, 1, 1]), range(3))
    assert words.guessed().toarray()[2] == pytest.approx([0.9, 0.1, 0])
    embeddings = np.array([[1, 0], [0, 1], [0, 1]], np.float32)
    assert words.resolved(embeddings, np.arange(3)).toarray()[2] == pytest.approx(
        [0, 1, 0], abs=0.01
    )


@given(st.lists(st.lists(st.integers(0, 4), min_size=6, max_size=6), min_size=1))
def test_strongest_keeps_each_rows_largest_values(rows):
    for row, kept in zip(rows, strongest(sparse(rows), 2).toarray(), strict=True):
        best = sorted(range(6), key=lambda column: -row[column])[:2]
        assert kept.tolist() == [value * (column in best) for column, value in enumerate(row)]


@given(st.lists(st.integers(0, 9)))
def test_distinct_agrees_with_numpy(numbers):
    ours, numpys = distinct(np.array(numbers)), np.unique(numbers, return_inverse=True)
    assert [part.tolist() for part in ours] == [part.tolist() for part in numpys]


@given(st.lists(st.integers(0, 300), max_size=400))
def test_counts_count_each_key(numbers):
    counts = CountTable.of(scrambled(np.array(numbers, int)))
    assert counts[scrambled(np.arange(301))].tolist() == [numbers.count(n) for n in range(301)]
