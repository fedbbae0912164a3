"""Section 4: one network for each sentence, and each word's last active sense."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.networks.graph import Graph
from spacy_san_wsd.methods.networks.growth import grow
from spacy_san_wsd.methods.networks.network import Network, fold_leaves
from spacy_san_wsd.methods.networks.spreading import (
    Pulse,
    by_word,
    distance_factor,
    fan_out,
    last_active,
    spread,
    transfer_matrix,
)
from spacy_san_wsd.methods.networks.weights import WEIGHTINGS
from spacy_san_wsd.methods.windows import SENTENCE_WINDOW, Window, windows
from spacy_san_wsd.storage.arrays import Floats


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
        for window in windows(batch, batch.sentence_targets, SENTENCE_WINDOW):
            network, _, matrix = self._build(window)
            levels, _, pulses = last_active(self._spread(network, matrix), network.candidates)
            scores = window.for_targets(by_word(levels, network.candidates))
            yield Outcome(scores, network.node_count, network.link_count, pulses)

    def _build(self, window: Window) -> tuple[Network, Floats, csr_array]:
        network = fold_leaves(grow(self.graph, window.words))
        weights = WEIGHTINGS[self.weighting](network)
        matrix = transfer_matrix(network, weights)
        factors = fan_out(network, matrix)
        matrix.data *= factors[matrix.indices]
        return network, weights * factors[network.edges.sources], matrix

    def _spread(self, network: Network, matrix: csr_array) -> Iterator[Pulse]:
        return spread(matrix, (network.items < 0).astype(float), self.threshold, distance_factor)
