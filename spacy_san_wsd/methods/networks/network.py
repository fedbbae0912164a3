"""The network that every method in this folder spreads activation over."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.methods.networks.kinds import Kinds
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
class Network:
    """Its first nodes are the text's words, and the next ones are their senses."""

    kinds: Kinds
    items: Ints  # Each node's item in the graph, or -1 for a word of the text.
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
    def first_grown(self) -> int:
        """The first node that is neither a word of the text nor one of its senses."""
        return int(self.candidates.values.max()) + 1

    @cached_property
    def node_count(self) -> int:
        return int(self.copies.sum())

    @property
    def link_count(self) -> int:
        return int(self.copies[self.links.targets].sum())


def fold_leaves(network: Network) -> Network:
    """Keep one of the leaves that hang from the same node by the same kind of edge.

    They would always have the same activation, and most nodes are such leaves.
    """
    sources, targets, kinds = network.links
    size = len(network)
    is_leaf = np.bincount(targets, minlength=size) == 1
    is_leaf[sources] = is_leaf[: network.first_grown] = False
    to_leaf = is_leaf[targets]
    stalks = np.flatnonzero(to_leaf)
    bunches = sources[stalks] * len(network.kinds) + kinds[stalks]
    order = np.argsort(bunches, kind="stable")
    firsts = np.flatnonzero(np.diff(bunches[order], prepend=-1))
    kept_stalks = stalks[order[firsts]]

    nodes = np.concatenate([np.flatnonzero(~is_leaf), targets[kept_stalks]])
    copies = np.concatenate([np.ones(size - len(stalks)), np.diff(firsts, append=len(stalks))])
    renumbered = np.empty(size, np.intp)
    renumbered[nodes] = np.arange(len(nodes))
    kept = network.links.take(np.concatenate([np.flatnonzero(~to_leaf), kept_stalks]))
    links = Edges(renumbered[kept.sources], renumbered[kept.targets], kept.kinds)
    return Network(network.kinds, network.items[nodes], network.candidates, links, copies)
