"""The network that every method in this folder spreads activation over."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.methods.san_paper.kinds import EdgeKinds
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged


class Edges(NamedTuple):
    sources: Ints
    targets: Ints
    kinds: Ints

    @classmethod
    def joined(cls, *parts: "Edges") -> "Edges":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, places: Ints) -> "Edges":
        return Edges(self.sources[places], self.targets[places], self.kinds[places])


@dataclass(frozen=True, eq=False)
class GrownNetwork:
    kinds: EdgeKinds
    items: Ints  # Each node's item in the graph. The text's word `w` has `~w`, which is negative.
    candidates: Ragged  # For each word, the node of each of its candidates.
    links: Edges  # Each stands for an edge and its reciprocal.
    copies: Floats  # How many nodes each node stands for: more than 1 only for a folded leaf.

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def edges(self) -> Edges:
        sources, targets, kinds = self.links
        return Edges.joined(self.links, Edges(targets, sources, self.kinds.inverses[kinds]))

    @cached_property
    def node_count(self) -> int:
        return int(self.copies.sum())

    @property
    def link_count(self) -> int:
        return int(self.copies[self.links.targets].sum())


def fold_leaves(network: GrownNetwork) -> GrownNetwork:
    """Keep one of the leaves that hang from the same node by the same kind of edge.

    They would always have the same activation, and most nodes are such leaves. The nodes are
    also put in order of their number of edges, which halves the time that a pulse takes.
    """
    sources, targets, kinds = network.links
    size = len(network)
    is_leaf = np.bincount(targets, minlength=size) == 1
    is_leaf[sources] = is_leaf[network.candidates.values] = is_leaf[network.items < 0] = False
    stalks = np.flatnonzero(is_leaf[targets])
    bunches = sources[stalks] * len(network.kinds) + kinds[stalks]
    order = np.argsort(bunches, kind="stable")
    firsts = np.flatnonzero(np.diff(bunches[order], prepend=-1))
    copies = 1.0 - is_leaf
    copies[targets[stalks[order[firsts]]]] = np.diff(firsts, append=len(stalks))

    sources, targets, kinds = network.links.take(np.flatnonzero(copies[targets] > 0))
    degrees = np.bincount(sources, minlength=size) + np.bincount(targets, minlength=size)
    nodes = np.flatnonzero(copies > 0)
    nodes = nodes[np.argsort(np.minimum(degrees[nodes], 255).astype(np.uint8), kind="stable")]
    renumbered = np.empty(size, np.intp)
    renumbered[nodes] = np.arange(len(nodes))
    return GrownNetwork(
        network.kinds,
        network.items[nodes],
        Ragged(renumbered[network.candidates.values], network.candidates.offsets),
        Edges(renumbered[sources], renumbered[targets], kinds),
        copies[nodes],
    )
