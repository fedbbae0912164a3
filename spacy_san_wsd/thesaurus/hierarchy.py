"""Similarity by the hierarchy of hypernyms, with NLTK's conventions."""

from collections.abc import Callable

from spacy_san_wsd.thesaurus.parts_of_speech import NOUN
from spacy_san_wsd.thesaurus.relations import HYPERNYM_KINDS
from spacy_san_wsd.thesaurus.tables import Thesaurus

_ROOT = -1  # Only nouns have one top, so the others are given one.


def neighbours(thesaurus: Thesaurus, synset: int, *kinds: str) -> list[int]:
    relations = thesaurus.relations
    edges = relations.targets.span(synset)
    pairs = zip(relations.targets.values[edges].tolist(), relations.kinds[edges], strict=True)
    return [target for target, kind in pairs if relations.kind_names[kind] in kinds]


def ancestors(thesaurus: Thesaurus, synset: int) -> dict[int, int]:
    """The synset and all above it, each with the fewest steps that lead there."""
    steps, queue = {synset: 0}, [synset]
    for below in queue:
        for above in neighbours(thesaurus, below, *HYPERNYM_KINDS):
            if above not in steps:
                steps[above] = steps[below] + 1
                queue.append(above)
    return steps


def path_similarity(thesaurus: Thesaurus, one: int, other: int) -> float | None:
    """1 / (1 + the steps from one to the other, through a common ancestor)."""
    steps = _distance(thesaurus, one, other, _needs_root(thesaurus, one, other))
    return None if steps is None else 1 / (1 + steps)


def wu_palmer(
    thesaurus: Thesaurus, one: int, other: int, name: Callable[[int], str]
) -> float | None:
    """Twice the depth of the lowest common ancestor, over the two depths by way of it."""
    with_root = _needs_root(thesaurus, one, other)
    common = ancestors(thesaurus, one).keys() & ancestors(thesaurus, other).keys()
    least_depths = {each: min(_depths(thesaurus, each)) for each in common}
    least_depths |= {_ROOT: 0} if with_root else {}
    if not least_depths:
        return None
    lowest = [each for each, depth in least_depths.items() if depth == max(least_depths.values())]
    top = one if one in lowest else min(lowest, key=lambda s: "" if s == _ROOT else name(s))
    depth = 1 + (0 if top == _ROOT else max(_depths(thesaurus, top)))
    steps = sum(_distance(thesaurus, each, top, with_root) or 0 for each in (one, other))
    return 2 * depth / (steps + 2 * depth)


def _needs_root(thesaurus: Thesaurus, *synsets: int) -> bool:
    return any(thesaurus.synsets.pos[synset] != NOUN for synset in synsets)


def _distance(thesaurus: Thesaurus, one: int, other: int, with_root: bool) -> int | None:
    def upward(synset: int) -> dict[int, int]:
        if synset == _ROOT:
            return {_ROOT: 0}
        steps = ancestors(thesaurus, synset)
        return steps | {_ROOT: max(steps.values()) + 1} if with_root else steps

    first, second = upward(one), upward(other)
    return min((first[each] + second[each] for each in first.keys() & second.keys()), default=None)


def _depths(thesaurus: Thesaurus, synset: int, below: tuple[int, ...] = ()) -> set[int]:
    """The length of every path to a top. A thesaurus may have cycles, which are not followed."""
    below = (*below, synset)
    above = [up for up in neighbours(thesaurus, synset, *HYPERNYM_KINDS) if up not in below]
    return {depth + 1 for up in above for depth in _depths(thesaurus, up, below)} or {0}
