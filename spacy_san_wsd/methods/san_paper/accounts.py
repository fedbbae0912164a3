"""The pieces of an explanation: what reached a sense, and by which paths."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.protocol import Account, Influence, Step, word_amounts
from spacy_san_wsd.methods.san_paper.graph import Graph
from spacy_san_wsd.methods.san_paper.kinds import COMPETING, GLOSS, WORD_SENSE
from spacy_san_wsd.methods.san_paper.network import GrownNetwork
from spacy_san_wsd.methods.san_paper.spreading import Circuit
from spacy_san_wsd.methods.windows import Window
from spacy_san_wsd.storage.arrays import Floats, Ints, pair_keys

# A path through a word's other senses says little, so these edges count as several relations.
_DETOURS = {COMPETING: 4.0, WORD_SENSE: 2.5}


def inflow_by_kind(circuit: Circuit, outputs: Floats, node: int) -> dict[str, float]:
    """What the node gets from its hypernyms, from its word, and so on."""
    kinds, edges = circuit.network.kinds, circuit.network.edges
    parts: dict[str, float] = {}
    for edge in np.flatnonzero(edges.targets == node):
        name = kinds.names[kinds.inverses[edges.kinds[edge]]].replace("_", " ")
        parts[name] = parts.get(name, 0) + float(circuit.gains[edge] * outputs[edges.sources[edge]])
    return parts


def account(batch: Batch, parts: dict[str, float], influences: tuple[Influence, ...]) -> Account:
    """Whatever no other word sent, the sense owes to its own word and its place in the network."""
    by_word = word_amounts(batch, influences)
    untraced = {"own activation": sum(parts.values()) - sum(by_word.values())}
    return Account(parts, influences=influences, by_word=by_word, untraced=untraced)


class Paths:
    """The shortest ways through one network."""

    def __init__(self, graph: Graph, network: GrownNetwork) -> None:
        self._thesaurus, self._network = graph.thesaurus, network
        sources, targets, kinds = network.edges
        lengths = np.array([_DETOURS.get(kind, 1.0) for kind in range(len(network.kinds))])[kinds]
        by_length = np.argsort(lengths, kind="stable")
        _, firsts = np.unique(pair_keys(sources, targets)[by_length], return_index=True)
        shortest = by_length[firsts]  # Of the edges between the same two nodes.
        places = (sources[shortest].astype(np.int32), targets[shortest].astype(np.int32))
        self._lengths = csr_array((lengths[shortest], places), shape=(len(network),) * 2)
        self._kinds = csr_array((kinds[shortest], places), shape=self._lengths.shape)

    def influences(
        self, window: Window, word: int, node: int, amounts: Floats
    ) -> tuple[Influence, ...]:
        """Each other word that gave the node an amount, with the path from its nearest sense."""
        distances, onward = dijkstra(self._lengths, indices=node, return_predecessors=True)
        influences = []
        for other in np.argsort(-amounts, kind="stable").tolist():
            if other != word and amounts[other]:
                senses = self._network.candidates[other]
                start = int(senses[distances[senses].argmin()])
                source, path = int(self._network.items[start]), tuple(self._steps(start, onward))
                target, amount = window.first_target(other), float(amounts[other])
                influences.append(Influence(target, amount, source, path, carried=amount))
        return tuple(influences)

    def _steps(self, node: int, onward: Ints) -> Iterator[Step]:
        """A step leads to a synset, so the two edges at a gloss word make one step."""
        while onward[node] >= 0:
            previous, node = node, int(onward[node])
            if self._is_sense(node):
                kind = self._kinds[previous, node] if self._is_sense(previous) else GLOSS
                yield Step(self._network.kinds.names[kind], int(self._network.items[node]))

    def _is_sense(self, node: int) -> bool:
        return 0 <= self._network.items[node] < len(self._thesaurus.synsets)
