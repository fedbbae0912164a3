"""Section 4: one network for each sentence, and each word's last active sense."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.methods.san_paper.accounts import Paths, account, inflow_by_kind
from spacy_san_wsd.methods.san_paper.equations import activation, distance_factor, fan_out
from spacy_san_wsd.methods.san_paper.graph import Graph
from spacy_san_wsd.methods.san_paper.growth import grow
from spacy_san_wsd.methods.san_paper.network import fold_leaves
from spacy_san_wsd.methods.san_paper.spreading import (
    Circuit,
    Pulse,
    by_word,
    last_active,
    spread,
)
from spacy_san_wsd.methods.san_paper.weights import WEIGHTINGS
from spacy_san_wsd.methods.windows import SENTENCE, Window, window_at, windows
from spacy_san_wsd.storage.arrays import Floats

BELOW_THRESHOLD = "below threshold"


@dataclass(frozen=True, eq=False)
class Outcome:
    scores: Floats  # For the candidates of one sentence, or one window of it.
    nodes: int
    edges: int  # An edge and its reciprocal count once.
    pulses: int


@dataclass(frozen=True, eq=False)
class NetworkScorer:
    graph: Graph
    threshold: float
    weighting: str

    def score(self, batch: Batch) -> Floats:
        return np.concatenate([np.zeros(0), *(outcome.scores for outcome in self.outcomes(batch))])

    def outcomes(self, batch: Batch) -> Iterator[Outcome]:
        for window in windows(batch, SENTENCE):
            circuit = self._circuit(window)
            network = circuit.network
            levels, _, pulses = last_active(self._spread(circuit), network.candidates)
            scores = window.for_targets(by_word(levels, network.candidates))
            yield Outcome(scores, network.node_count, network.link_count, pulses)

    def explain(self, batch: Batch, target: int) -> list[Account]:
        """The parts are what arrived by each kind of edge in the word's last active pulse."""
        window = window_at(batch, SENTENCE, target)
        circuit, word = self._circuit(window), window.word_at(target)
        network, pulses = circuit.network, list(self._spread(circuit))
        levels, last, _ = last_active(pulses, network.candidates)
        levels = levels[network.candidates.span(word)]
        if not levels.any():
            return [Account({BELOW_THRESHOLD: 0.0}) for _ in levels]
        pulses = pulses[: last[word] + 1]
        # Activation can be astronomical, so everything is told as a share of the word's.
        outputs = pulses[-2].levels * _carried(pulses, len(pulses) - 1) / levels.sum()
        by_origin = _by_origin(circuit, pulses, len(window.words)) / levels.sum()
        paths = Paths(self.graph, network)
        accounts = []
        for node, level in zip(network.candidates[word].tolist(), levels, strict=True):
            parts = inflow_by_kind(circuit, outputs, node)
            influences = paths.influences(window, word, node, by_origin[node])
            if level:
                accounts.append(account(batch, parts, influences))
            else:
                # An inactive sense keeps nothing of what reached it.
                parts[BELOW_THRESHOLD] = -sum(parts.values())
                accounts.append(Account(parts, influences=influences, untraced={}))
        return accounts

    def _circuit(self, window: Window) -> Circuit:
        network = fold_leaves(grow(self.graph, window.words))
        return Circuit.of(network, WEIGHTINGS[self.weighting](network), fan_out)

    def _spread(self, circuit: Circuit) -> Iterator[Pulse]:
        words_at_one = (circuit.network.items < 0).astype(float)
        return spread(circuit.matrix, words_at_one, self.threshold, distance_factor)


def _carried(pulses: list[Pulse], pulse: int) -> float:
    """What turns the levels of the pulse before into outputs, on this pulse's scale."""
    rescaling = math.exp(pulses[pulse - 1].log_scale - pulses[pulse].log_scale)
    return distance_factor(pulse - 1) * rescaling


def _by_origin(circuit: Circuit, pulses: list[Pulse], word_count: int) -> Floats:
    """(nodes, words) How much of each node's input in the last pulse set out from each word.

    Once it is known which nodes were active in each pulse, spreading is linear.
    """
    levels = (circuit.network.items[:, None] == ~np.arange(word_count)).astype(float)
    for pulse in range(1, len(pulses)):
        was_active = pulses[pulse - 1].levels[:, None] > 0
        levels = activation(circuit.matrix, levels * was_active) * _carried(pulses, pulse)
    return levels
