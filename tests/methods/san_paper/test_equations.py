"""Each equation, on networks small enough to work out on paper."""

import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from spacy_san_wsd.methods.san_paper.equations import distance_factor, fan_out
from spacy_san_wsd.methods.san_paper.graph import relation_graph
from spacy_san_wsd.methods.san_paper.growth import grow
from spacy_san_wsd.methods.san_paper.network import fold_leaves
from spacy_san_wsd.methods.san_paper.spreading import (
    Circuit,
    Pulse,
    last_active,
    spread,
)
from spacy_san_wsd.methods.san_paper.weights import etf_inf_weights, initial_weights
from spacy_san_wsd.storage.arrays import Ragged
from tests.methods.real import sentences_of
from tests.tiny import batch_of, synset, thesaurus_of

THESAURUS = thesaurus_of(
    synset("firm", "bank", antonym="person"),
    synset("shore", "bank", hypernym="land", hyponym="left right"),
    synset("stream", "river", mero_part="land"),
    synset("land", "land", hypernym="thing"),
    *(synset(name, name) for name in ("person", "left", "right", "thing", "island")),
)


def network_of(text):
    (words,) = sentences_of(batch_of(THESAURUS, text))
    return grow(relation_graph(THESAURUS), words)


def names(network):
    return [f"word {~i}" if i < 0 else THESAURUS.synsets.ids[i] for i in network.items]


def by_edge(network, values):
    name = names(network)
    return {(name[j], name[k]): v for j, k, _, v in zip(*network.edges, values, strict=True)}


def test_growth_stops_with_the_round_that_connects_the_words():
    network = network_of("bank river")
    senses = {"firm", "shore", "stream", "land", "person", "left", "right"}
    assert set(names(network)) == {"word 0", "word 1", *senses}
    assert network.link_count == 3 + 1 + 5  # To senses, between rivals, and relations.


def test_a_word_that_no_path_reaches_is_not_waited_for():
    assert "thing" not in names(network_of("bank river island"))
    assert len(network_of("bank island")) == 5


def test_antonyms_and_competing_senses_inhibit():
    network = network_of("bank river")
    negative = {e for e, w in by_edge(network, initial_weights(network)).items() if w == -1}
    assert negative == {
        ("firm", "person"),
        ("person", "firm"),
        ("firm", "shore"),
        ("shore", "firm"),
    }


@pytest.mark.parametrize("prepared", [lambda network: network, fold_leaves])
def test_weights_are_etf_times_inf(prepared):
    network = prepared(network_of("bank river"))
    weights = by_edge(network, etf_inf_weights(network))
    # 3 of shore's 5 edges are in the taxonomy, and 4 of the 9 nodes have such an edge.
    assert weights["shore", "land"] == pytest.approx(3 / 5 * math.log(10 / 4))
    assert weights["land", "shore"] == pytest.approx(1 / 2 * math.log(10 / 4))
    assert weights["shore", "firm"] == pytest.approx(-1 / 5 * math.log(10 / 2))
    assert weights["word 0", "firm"] == pytest.approx(math.log(10 / 5))


def test_like_leaves_are_folded_into_one():
    network = fold_leaves(network_of("bank river"))
    assert (len(network), network.node_count, network.link_count) == (8, 9, 9)


def test_fan_out_weakens_a_node_with_many_neighbours():
    network = network_of("bank river")
    gains = by_edge(network, Circuit.of(network, initial_weights(network), fan_out).gains)
    assert gains["shore", "land"] == pytest.approx(1 - 5 / 9)
    assert gains["left", "shore"] == pytest.approx(1 - 1 / 9)


def test_pulses_fade_until_no_node_reaches_the_threshold():
    matrix = csr_array([[0, 2.0], [2.0, 0]])
    pulses = spread(matrix, np.array([1.0, 0]), 0.5, distance_factor)
    levels = [pulse.levels * math.exp(pulse.log_scale) for pulse in pulses]
    # 2^p / p! goes back and forth, until 4/15 is too little.
    np.testing.assert_allclose(levels, [[1, 0], [0, 2], [2, 0], [0, 4 / 3], [2 / 3, 0]])


def test_activation_past_the_largest_float_does_not_overflow():
    pulses = list(spread(csr_array([[2000.0]]), np.ones(1), 0.1, distance_factor))
    expected = [p * math.log(2000) - math.lgamma(p + 1) for p in range(len(pulses) + 1)]
    assert max(expected) > 1900
    assert expected.pop() < math.log(0.1)
    assert [math.log(p.levels[0]) + p.log_scale for p in pulses] == pytest.approx(expected)


def test_the_last_active_sense_wins_over_one_that_was_stronger_earlier():
    pulses = [Pulse(np.array(levels), 0) for levels in ([9, 1, 0], [0, 1, 2], [0, 0, 1])]
    levels, last, count = last_active(pulses, Ragged.of([[0, 1], [2]]))
    assert (levels.tolist(), last.tolist(), count) == ([0, 1, 1], [1, 2], 3)
