"""For an explanation: the words that gave a sense most, and the paths that join them to it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from typing import TYPE_CHECKING

import numpy as np

from spacy_san_wsd.methods.protocol import Account, Influence, Step
from spacy_san_wsd.methods.readings import Readings
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Scope, Traceable
from spacy_san_wsd.methods.san.network import Network, unpack
from spacy_san_wsd.storage.arrays import Floats, Ints

if TYPE_CHECKING:
    from spacy_san_wsd.methods.san.model import SanModel, Scored

WORDS_SHOWN = 5
LEAST_SHOWN = 0.01


def accounts(model: "SanModel", context: Context, scored: "Scored", target: int) -> list[Account]:
    batch, own = context.batch, context.candidates_of(target)
    parts = {"form": batch.fit[own]}
    credit = np.zeros((own.stop - own.start, len(batch.words)))
    for (name, group), rows in zip(
        model.groups.items(), starmap(slice, pairwise(model.group_offsets)), strict=True
    ):
        parts[name] = scored.terms[rows, own].sum(axis=0)
        if isinstance(group, Traceable):
            is_far = np.array([scope is Scope.DOCUMENT for scope in group.features.values()])
            weights = (
                model.weight_matrix[rows, context.pos[target], None]
                * scored.openness[own] ** is_far[:, None]
            )
            credit += np.einsum("fc,fcw->cw", weights, group.credit(context, target))
    if "repeats" in model.weights:
        parts["repeats"] = scored.terms[-1, own]
    credit = credit[:, batch.starts] * (
        batch.is_context & (context.entries != context.entries[target])
    )
    return [
        Account(
            {name: float(part[place]) for name, part in parts.items()},
            logarithmic=True,
            influences=tuple(influences(context, model.priors, credit[place], synset)),
        )
        for place, synset in enumerate(context.synsets[own].tolist())
    ]


def choice_accounts(model: "SanModel", readings: Readings, choice: int) -> list[Account]:
    """Each group's part is what it gives the reading, plus what it gives the sense over the
    reading's average sense. So the parts of two readings can be compared."""
    context = Context(readings.batch, model.network)
    scored = model.evaluate(context)
    terms, found = model.reading_terms(readings, scored), []
    for reading in range(readings.offsets[choice], readings.offsets[choice + 1]):
        own = accounts(model, context, scored, reading)
        chances = scored.probabilities[context.candidates_of(reading)]
        shift = dict(zip([*model.groups, "literal"], terms[2:, reading], strict=True))
        shift["form"] = terms[:2, reading].sum() + chances @ np.log(chances)
        for name in own[0].parts:
            shift[name] = shift.get(name, 0) - chances @ [each.parts[name] for each in own]
        found += [
            replace(each, parts={n: part + float(shift[n]) for n, part in each.parts.items()})
            for each in own
        ]
    return found


def influences(context: Context, priors: Floats, credit: Floats, goal: int) -> Iterator[Influence]:
    """A word that occurs several times is shown once, where it gave most."""
    thesaurus = context.network.thesaurus
    entries, word = np.unique(context.entries, return_inverse=True)
    totals = np.bincount(word, credit, len(entries))
    for strongest in np.argsort(-totals, kind="stable")[:WORDS_SHOWN]:
        if totals[strongest] < LEAST_SHOWN:
            return
        uses = np.flatnonzero(word == strongest)
        senses = thesaurus.entries.senses[entries[strongest]]
        sources = thesaurus.senses.synset[senses]
        source, path = strongest_path(context.network, sources, priors[senses], goal)
        yield Influence(int(uses[credit[uses].argmax()]), float(totals[strongest]), source, path)


def strongest_path(
    network: Network, sources: Ints, priors: Floats, goal: int
) -> tuple[int, tuple[Step, ...]]:
    """Which of a word's synsets sends the goal most, and through which nodes. -1 if none does."""
    table = network.table
    nodes, levels = unpack(table.activations[table.synset_rows[np.append(sources, goal)]])
    field = np.bincount(nodes[-1], levels[-1], network.size)
    overlaps = field[nodes[:-1]] * levels[:-1] * priors[:, None]
    if not overlaps.any():
        return -1, ()
    best = int(overlaps.sum(axis=1).argmax())
    source, junction = int(sources[best]), int(nodes[best, overlaps[best].argmax()])
    route = _route(network, source, junction) + _route(network, goal, junction)[-2::-1]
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
    edges = network.table.edges.span(node)
    weights = network.table.edge_weights[edges].tolist()
    return dict(zip(network.table.edges.values[edges].tolist(), weights, strict=True))


def _relation(network: Network, here: int, there: int) -> str:
    relations = network.thesaurus.relations
    kinds = relations.kinds[relations.targets.span(here)][relations.targets[here] == there]
    if len(kinds):
        return relations.kind_names[kinds[0]]
    return "gloss_mentions" if there in network.table.mentions[here] else "in_gloss_of"
