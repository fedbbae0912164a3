"""The activated network, laid out: for each candidate, a tree whose leaves are context words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean

from spacy_san_wsd.pipeline.explanation import Candidate, Explanation

PATHS = (5, 2, 2)  # How many to draw for the best candidate, and for each of the next.
FAINT = 0.01  # A path with less than this share of the strongest is left out.
NODE_WIDTH, NODE_HEIGHT, GAP, ROW = 128, 26, 96, 38
LABEL_LENGTH = 18


@dataclass
class Node:
    kind: str  # word, term, synset, candidate or winner.
    name: str
    note: str = ""
    relation: str = ""  # The edge that leads on from here, and how much it carries.
    amount: float = 0
    sources: dict[tuple[str, str, str], "Node"] = field(default_factory=dict)
    x: float = 0
    y: float = 0

    @property
    def label(self) -> str:
        return self.name if len(self.name) <= LABEL_LENGTH else self.name[: LABEL_LENGTH - 1] + "…"

    def tree(self) -> Iterator["Node"]:
        yield self
        for source in self.sources.values():
            yield from source.tree()


@dataclass(frozen=True)
class Drawing:
    candidates: list[Node]
    left: float  # The candidates are at 0, and their sources to the left.
    height: float
    strongest: float
    node_width = NODE_WIDTH
    node_height = NODE_HEIGHT


def draw(explanation: Explanation) -> Drawing | None:
    """`None` if nothing in the context reached a candidate."""
    shown = [
        (candidate, _paths(candidate)[:limit])
        for candidate, limit in zip(explanation.candidates, PATHS, strict=False)
    ]
    strongest = max((abs(amount) for _, paths in shown for amount, _ in paths), default=0)
    if not strongest:
        return None
    roots: list[Node] = []
    rows = count()
    for candidate, paths in shown:
        root = Node(
            "candidate" if roots else "winner", candidate.sense, candidate.synset.definition
        )
        for amount, path in paths:
            if abs(amount) >= FAINT * strongest:
                _attach(root, path, abs(amount))
        _place(root, 0, rows)
        roots.append(root)
    left = min(node.x for root in roots for node in root.tree())
    return Drawing(roots, left, next(rows) * ROW, strongest)


def _paths(candidate: Candidate) -> list[tuple[float, list[Node]]]:
    """Strongest first. Each starts in the context, and stops just short of the candidate."""
    paths = []
    for word in candidate.context:
        synsets = [word.source, *(link.synset for link in word.path)]
        on_the_way = [
            Node("synset", synset.name, synset.definition, link.relation)
            for synset, link in zip(synsets, word.path, strict=False)
            if synset is not None
        ]
        paths.append((word.amount, [Node("word", word.text), *on_the_way]))
    terms = sorted(candidate.terms.items(), key=lambda term: -abs(term[1]))
    return paths or [(weight, [Node("term", term, "", "shared term")]) for term, weight in terms]


def _attach(node: Node, path: list[Node], amount: float) -> None:
    """Paths that end alike share their last nodes."""
    for step in reversed(path):
        node = node.sources.setdefault((step.kind, step.name, step.relation), step)
        node.amount += amount


def _place(node: Node, x: float, rows: Iterator[int]) -> None:
    """Each leaf has a row of its own, so no edge crosses another or runs behind a node."""
    sources = node.sources.values()
    for source in sources:
        _place(source, x - NODE_WIDTH - (GAP if source.relation else GAP / 3), rows)
    node.x = x
    node.y = fmean(source.y for source in sources) if sources else (next(rows) + 0.5) * ROW
