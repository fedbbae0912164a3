"""Section 3: a network grows breadth first from a sentence's words until they are connected."""

from collections.abc import Iterable

import numpy as np

from spacy_san_wsd.methods.san_paper.graph import Graph
from spacy_san_wsd.methods.san_paper.kinds import COMPETING, FIRST_RELATION, WORD_SENSE
from spacy_san_wsd.methods.san_paper.network import Edges, GrownNetwork
from spacy_san_wsd.methods.windows import WordSenses
from spacy_san_wsd.storage.arrays import Ints, Ragged, ranges


def grow(graph: Graph, words: list[WordSenses]) -> GrownNetwork:
    """Words that no path in the whole graph joins are not waited for."""
    growth = Growth(graph, words)
    word_links = growth.word_links()
    # A word with senses in two components joins them.
    components = graph.components[growth.items[word_links.targets]]
    possible = _Groups(len(words))
    possible.join_by(word_links.sources, components)
    groups = _Groups(len(words))
    origins = np.append(np.arange(len(words)), groups.join_by(*word_links[:2]))

    links = [word_links]
    while groups.count > possible.count and growth.expanded < len(growth.items):
        links.append(growth.expand())
        sources, targets, _ = links[-1]
        origins = _with_new_nodes(origins, links[-1], len(growth.items))
        groups.join(origins[sources], origins[targets])
    grown, size = Edges.joined(*links), len(growth.items)
    grown = Edges.joined(grown, _competing_links(grown, size))
    return GrownNetwork(graph.kinds, growth.items, growth.candidates, grown, np.ones(size))


class Growth:
    """The nodes so far: at first the words and their senses, as in Figure 2's initial phase."""

    def __init__(self, graph: Graph, words: list[WordSenses]) -> None:
        self.graph = graph
        self.node_of = np.full(len(graph.neighbours), -1, np.int32)
        self.items = ~np.arange(len(words))
        self.expanded = len(words)
        senses, rows = graph.thesaurus.senses, Ragged.of(words)
        self.candidates = Ragged(self._nodes(senses.synset[rows.values]), rows.offsets)
        if graph.has_entries:  # A gloss may name a word of the text.
            entries, firsts = np.unique(senses.entry[rows.values], return_index=True)
            self.node_of[len(graph.thesaurus.synsets) + entries] = rows.owners()[firsts]

    def word_links(self) -> Edges:
        rows = self.candidates
        return _distinct_links(rows.owners(), rows.values, WORD_SENSE, len(self.items))

    def expand(self) -> Edges:
        """One expansion round: add the neighbours of the last round's nodes, and those links."""
        neighbours = self.graph.neighbours
        frontier = self.items[self.expanded :]
        starts = neighbours.offsets[frontier]
        lengths = neighbours.offsets[frontier + 1] - starts
        places = ranges(starts, lengths)
        sources = np.repeat(np.arange(self.expanded, len(self.items)), lengths)
        self.expanded = len(self.items)
        targets = self._nodes(neighbours.values[places])
        kinds = self.graph.neighbour_kinds[places]
        # Both ends list a relation, and the earlier node has already added it.
        is_new = (sources < targets) | (kinds < FIRST_RELATION)
        return Edges(sources, targets, kinds).take(np.flatnonzero(is_new))

    def _nodes(self, items: Ints) -> Ints:
        """The items' nodes. Those that have none get one."""
        items = items.astype(np.intp)
        is_new = np.zeros(len(self.node_of), bool)
        is_new[items] = self.node_of[items] < 0
        new = np.flatnonzero(is_new)
        self.node_of[new] = np.arange(len(self.items), len(self.items) + len(new))
        self.items = np.concatenate([self.items, new])
        return self.node_of[items].astype(np.intp)


class _Groups:
    """Which words have a path between them."""

    def __init__(self, word_count: int) -> None:
        self._group_of = np.arange(word_count)
        self.count = word_count

    def join(self, words: Ints, others: Ints) -> None:
        ours, theirs = self._group_of[words], self._group_of[others]
        size = len(self._group_of)
        pairs = np.flatnonzero(np.bincount((ours * size + theirs)[ours != theirs]))
        self._merge(divmod(pair, size) for pair in pairs.tolist())

    def join_by(self, words: Ints, things: Ints) -> Ints:
        """Join the words that share a thing. Return one word for each thing, in sorted order."""
        _, firsts, places = np.unique(things, return_index=True, return_inverse=True)
        self.join(words, words[firsts][places])
        return words[firsts]

    def _merge(self, pairs: Iterable[tuple[int, int]]) -> None:
        group_of = self._group_of.tolist()
        for word, other in pairs:
            kept, lost = group_of[word], group_of[other]
            if kept != lost:
                group_of = [kept if group == lost else group for group in group_of]
                self.count -= 1
        self._group_of = np.array(group_of)


def _with_new_nodes(origins: Ints, links: Edges, node_count: int) -> Ints:
    """A node's origin is any word that it has a path to. A new node takes a neighbour's."""
    grown = np.empty(node_count, np.intp)
    grown[links.targets] = origins[links.sources]
    grown[: len(origins)] = origins
    return grown


def _competing_links(links: Edges, node_count: int) -> Edges:
    """Section 2.3: a link between every two senses of a word."""
    words, senses, _ = links.take(np.flatnonzero(links.kinds == WORD_SENSE))
    places = np.arange(len(words))
    later = np.searchsorted(words, words, "right") - places - 1
    one, other = np.repeat(senses, later), senses[ranges(places + 1, later)]
    return _distinct_links(np.minimum(one, other), np.maximum(one, other), COMPETING, node_count)


def _distinct_links(sources: Ints, targets: Ints, kind: int, node_count: int) -> Edges:
    pairs = np.sort(sources.astype(np.int64) * node_count + targets)
    sources, targets = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], node_count)
    return Edges(sources, targets, np.full(len(sources), kind))
