"""PageRank over the senses of a text, after Mihalcea, Tarau and Figa (2004)."""

import math
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.checks import check_number
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.methods.san_paper.accounts import Paths, account, inflow_by_kind
from spacy_san_wsd.methods.san_paper.graph import Graph, relation_graph
from spacy_san_wsd.methods.san_paper.growth import Growth
from spacy_san_wsd.methods.san_paper.network import GrownNetwork
from spacy_san_wsd.methods.san_paper.spreading import Circuit, by_word, spread
from spacy_san_wsd.methods.well_fitting import WellFitting
from spacy_san_wsd.methods.windows import DOCUMENT, Window, WordSenses, window_at, windows
from spacy_san_wsd.storage.arrays import Floats

_PRECISION = 1e-13


@dataclass(frozen=True)
class PageRank:
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_number("damping", self.damping, 0.01, 0.99)

    def prepare(self, knowledge: Knowledge) -> WellFitting["PageRankScorer"]:
        return WellFitting(
            PageRankScorer(relation_graph(knowledge.thesaurus), self.damping),
            knowledge.thesaurus.senses.entry,
        )


@dataclass(frozen=True, eq=False)
class PageRankScorer:
    graph: Graph
    damping: float

    def score(self, batch: Batch) -> Floats:
        scores: list[Floats] = [np.zeros(0)]
        for window in windows(batch, DOCUMENT):
            circuit = self._circuit(window)
            candidates = circuit.network.candidates
            ranks = self._ranks(circuit)[candidates.values]
            scores.append(window.for_targets(by_word(ranks, candidates)))
        return np.concatenate(scores)

    def explain(self, batch: Batch, target: int) -> list[Account]:
        """The parts are the rank that every sense starts with, and what each relation passes."""
        window = window_at(batch, DOCUMENT, target)
        circuit, word = self._circuit(window), window.word_at(target)
        outputs = self.damping * self._ranks(circuit)
        senses, paths = circuit.network.candidates, Paths(self.graph, circuit.network)
        accounts = []
        for node in senses[word].tolist():
            parts = {"base rank": 1 - self.damping} | inflow_by_kind(circuit, outputs, node)
            inflow = circuit.matrix[[node]].toarray()[0] * outputs
            # Words that share a sense share what it passes.
            passed = inflow[senses.values] / np.bincount(senses.values)[senses.values]
            amounts = np.add.reduceat(passed, senses.offsets[:-1])
            influences = paths.influences(window, word, node, amounts)
            accounts.append(account(batch, parts, influences))
        return accounts

    def _circuit(self, window: Window) -> Circuit:
        network = text_network(self.graph, window.words)
        return Circuit.of(network, np.ones(len(network.edges.kinds)), equal_parts)

    def _ranks(self, circuit: Circuit) -> Floats:
        """S = (1 - d) + d·M·S, which is the sum of all pulses when each is damped by d."""
        start = np.full(len(circuit.network), 1 - self.damping)
        pulses = spread(circuit.matrix, start, _PRECISION, lambda _: self.damping)
        return sum((p.levels * math.exp(p.log_scale) for p in pulses), np.zeros(len(start)))


def text_network(graph: Graph, words: list[WordSenses]) -> GrownNetwork:
    """The words' senses, with one link between any two that are related and are not rivals."""
    growth = Growth(graph, words)
    senses, size = growth.candidates, len(growth.items)
    links = growth.expand()
    links = links.take(np.flatnonzero(links.targets < size))
    words_of: list[set[int]] = [set() for _ in range(size)]
    for node, word in zip(senses.values.tolist(), senses.owners().tolist(), strict=True):
        words_of[node].add(word)
    pairs = zip(links.sources.tolist(), links.targets.tolist(), strict=True)
    kept = {(a, b): link for link, (a, b) in enumerate(pairs) if not words_of[a] & words_of[b]}
    links = links.take(np.fromiter(kept.values(), np.intp))
    return GrownNetwork(graph.kinds, growth.items[:size], senses, links, np.ones(size))


def equal_parts(neighbours: Floats, node_count: int) -> Floats:
    """A node shares its rank equally among its neighbours."""
    return 1 / np.maximum(neighbours, 1)
