"""Where to draw the activated network: context words on the left, candidate senses on the right."""

from dataclasses import dataclass
from statistics import fmean

from spacy_san_wsd.pipeline.explanation import Candidate, Explanation

CANDIDATES, PATHS = 3, 5  # The best candidates, and the strongest paths to each.
NODE_WIDTH, NODE_HEIGHT, GAP, ROW = 150, 26, 105, 42
LABEL_LENGTH = 21

Key = tuple[str, str]  # A node's kind, and what tells it from the others of that kind.


@dataclass
class Node:
    kind: str  # word, term, synset, candidate or winner.
    label: str
    title: str
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Edge:
    start: Node
    end: Node
    relation: str
    width: float
    wins: bool  # Whether it leads to the best candidate.


@dataclass(frozen=True)
class Network:
    nodes: list[Node]
    edges: list[Edge]
    width: float
    height: float
    node_width = NODE_WIDTH
    node_height = NODE_HEIGHT


@dataclass(frozen=True)
class _Route:
    keys: list[Key]  # From a context word to a candidate.
    relations: list[str]
    amount: float
    wins: bool


def draw(explanation: Explanation) -> Network | None:
    """`None` if nothing in the context reached a candidate."""
    nodes: dict[Key, Node] = {}
    routes = [
        route
        for rank, candidate in enumerate(explanation.candidates[:CANDIDATES])
        for route in _routes(candidate, rank == 0, nodes)
    ]
    if not routes:
        return None
    columns = _columns(routes)
    height = ROW * max(map(len, columns))
    for number, column in enumerate(columns):
        for row, key in enumerate(column):
            nodes[key].x = number * (NODE_WIDTH + GAP)
            nodes[key].y = (row + 0.5) * height / len(column)
    strongest = max(abs(route.amount) for route in routes) or 1
    edges: dict[tuple[Key, Key], Edge] = {}
    for route in routes:
        for start, end, relation in zip(route.keys, route.keys[1:], route.relations, strict=False):
            width = 1 + 4 * abs(route.amount) / strongest
            edges.setdefault(
                (start, end), Edge(nodes[start], nodes[end], relation, width, route.wins)
            )
    placed = [nodes[key] for column in columns for key in column]
    return Network(placed, list(edges.values()), len(columns) * (NODE_WIDTH + GAP) - GAP, height)


def _routes(candidate: Candidate, wins: bool, nodes: dict[Key, Node]) -> list[_Route]:
    def node(kind: str, identity: str, label: str, title: str) -> Key:
        if len(label) > LABEL_LENGTH:
            label = label[: LABEL_LENGTH - 1] + "…"
        nodes.setdefault((kind, identity), Node(kind, label, title))
        return kind, identity

    title = f"{candidate.sense}: {candidate.synset.definition}"
    goal = node("winner" if wins else "candidate", candidate.sense, candidate.sense, title)
    routes = []
    for word in candidate.context[:PATHS]:
        keys, relations = [node("word", str(word.start), word.text, word.text)], [""]
        if word.source is not None and word.path:
            on_the_way = [word.source, *(link.synset for link in word.path[:-1])]
            # A synset is drawn once for each distance from the candidates, so edges run rightwards.
            keys += [
                node(
                    "synset",
                    f"{s.id} {len(on_the_way) - step}",
                    s.name,
                    f"{s.name}: {s.definition}",
                )
                for step, s in enumerate(on_the_way)
            ]
            relations = ["sense", *(link.relation for link in word.path)]
        routes.append(_Route([*keys, goal], relations, word.amount, wins))
    if not routes:
        for term, weight in sorted(candidate.terms.items(), key=lambda t: -abs(t[1]))[:PATHS]:
            routes.append(
                _Route([node("term", term, term, term), goal], ["shared term"], weight, wins)
            )
    return routes


def _columns(routes: list[_Route]) -> list[list[Key]]:
    """Each node stands level with those that it feeds, so that few edges cross."""
    count = max(len(route.keys) for route in routes)
    fed: list[dict[Key, list[Key]]] = [{} for _ in range(count)]
    for route in routes:
        for step, key in enumerate(route.keys):
            column = count - len(route.keys) + step if step else 0
            fed[column].setdefault(key, []).extend(route.keys[step + 1 : step + 2])
    levels: dict[Key, float] = {}
    columns: list[list[Key]] = []
    for feeds in reversed(fed):
        means = {key: fmean([levels[to] for to in others] or [0]) for key, others in feeds.items()}
        column_keys = sorted(means, key=means.__getitem__)
        levels |= {key: (row + 0.5) / len(column_keys) for row, key in enumerate(column_keys)}
        columns.insert(0, column_keys)
    return columns
