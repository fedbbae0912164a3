"""The route by which two synsets' activation meets, found again for an explanation."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.protocol import Step
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.patterns import unpack
from spacy_san_wsd.storage.arrays import Floats, Ints


def strongest_path(
    network: Network, sources: Ints, shares: Floats, goal: int
) -> tuple[int, tuple[Step, ...]]:
    """Which of a word's synsets sends the goal most, and through which nodes. -1 if none does."""
    nodes, levels = unpack(network.patterns[network.synset_rows[np.append(sources, goal)]])
    field = np.bincount(nodes[-1], levels[-1], network.size)
    meetings = field[nodes[:-1]] * levels[:-1] * shares[:, None]
    if not meetings.any():
        return -1, ()
    best = int(meetings.sum(axis=1).argmax())
    source, meeting = int(sources[best]), int(nodes[best, meetings[best].argmax()])
    route = _route(network, source, meeting) + _route(network, goal, meeting)[-2::-1]
    return source, tuple(
        Step(_relation(network, here, there), there) for here, there in pairwise(_direct(route))
    )


def _route(network: Network, start: int, end: int) -> list[int]:
    """The strongest route of at most two edges."""
    if start == end:
        return [start]
    first_steps = _neighbours(network, start)
    if end in first_steps:
        return [start, end]
    middle = max(first_steps, key=lambda n: first_steps[n] * _neighbours(network, n).get(end, 0))
    return [start, middle, end]


def _direct(route: list[int]) -> list[int]:
    """The route without any stretch that comes back to where it was."""
    direct: list[int] = []
    for node in route:
        direct = direct[: direct.index(node) + 1] if node in direct else [*direct, node]
    return direct


def _neighbours(network: Network, node: int) -> dict[int, float]:
    edges = network.edges.span(node)
    weights = network.edge_weights[edges].tolist()
    return dict(zip(network.edges.values[edges].tolist(), weights, strict=True))


def _relation(network: Network, here: int, there: int) -> str:
    relations = network.thesaurus.relations
    kinds = relations.kinds[relations.targets.span(here)][relations.targets[here] == there]
    if len(kinds):
        return relations.kind_names[kinds[0]]
    return "gloss_mentions" if there in network.mentions[here] else "in_gloss_of"
