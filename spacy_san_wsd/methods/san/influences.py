"""For an explanation: the words that gave a sense most, and the paths that join them to it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from spacy_san_wsd.methods.protocol import Account, Influence, Step
from spacy_san_wsd.methods.readings import Readings
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Scope, Traceable
from spacy_san_wsd.methods.san.features.support import Support
from spacy_san_wsd.methods.san.network import Network, unpack
from spacy_san_wsd.storage.arrays import Floats, Ints

if TYPE_CHECKING:
    from spacy_san_wsd.methods.san.model import SanModel, Scored

WORDS_SHOWN = 5
LEAST_SHOWN = 0.01


class Credit(NamedTuple):
    """(candidates, words) What each word adds to one group's weighted features."""

    measured: Floats
    admitted: Floats  # After the second round has turned down the document's say.
    scored: Floats  # And after it has counted that say from the least supported candidate.


def accounts(model: "SanModel", context: Context, scored: "Scored", target: int) -> list[Account]:
    credits = dict(_credits(model, context, scored, target))
    by_word = {name: credit.scored for name, credit in credits.items()}
    parts = _parts(model, context, scored, target)
    return _accounts(parts, by_word, _influences(model, context, target, credits))


def choice_accounts(model: "SanModel", readings: Readings, choice: int) -> list[Account]:
    """Each group's part is what it gives the reading, plus what it gives the sense over the
    reading's average sense. So the parts of two readings can be compared."""
    context = Context(readings.batch, model.network)
    scored = model.evaluate(context)
    terms, found = model.reading_terms(readings, scored), []
    names = [name.removeprefix("reading_") for name in model.reading_feature_names]
    for reading in range(readings.offsets[choice], readings.offsets[choice + 1]):
        chances = scored.probabilities[context.candidates_of(reading)]
        shift = dict(zip(names, terms[:, reading], strict=True))
        shift["form"] += shift.pop("bias") + chances @ np.log(chances + (chances == 0))
        own = _parts(model, context, scored, reading)
        parts = {name: np.full(len(chances), amount) for name, amount in shift.items()}
        parts |= {name: part - chances @ part + shift.get(name, 0) for name, part in own.items()}
        credits, by_word = dict(_credits(model, context, scored, reading)), {}
        for name, credit in credits.items():
            weight = model.weights[f"reading_{name}"][readings.classes[reading]]
            by_word[name] = credit.scored + chances @ (weight * credit.measured - credit.scored)
        found += _accounts(parts, by_word, _influences(model, context, reading, credits))
    may_have_none = not readings.is_known[readings.offsets[choice]]
    return [replace(account, against_no_sense=may_have_none) for account in found]


def _accounts(
    parts: dict[str, Floats], by_word: dict[str, Floats], influences: list[tuple[Influence, ...]]
) -> list[Account]:
    found = []
    for place, strongest in enumerate(influences):
        own = {name: float(part[place]) for name, part in parts.items()}
        traced = {name: float(credit[place].sum()) for name, credit in by_word.items()}
        words = np.sum([credit[place] for credit in by_word.values()], axis=0)
        found.append(
            Account(
                own,
                logarithmic=True,
                influences=strongest,
                by_word={word: float(words[word]) for word in np.flatnonzero(words).tolist()},
                untraced={name: part - traced.get(name, 0) for name, part in own.items()},
            )
        )
    return found


def _group_rows(model: "SanModel") -> dict[str, slice]:
    return dict(zip(model.groups, starmap(slice, pairwise(model.group_offsets)), strict=True))


def _parts(model: "SanModel", context: Context, scored: "Scored", target: int) -> dict[str, Floats]:
    own = context.candidates_of(target)
    parts = {"form": context.batch.fit[own]}
    parts |= {
        name: scored.terms[rows, own].sum(axis=0) for name, rows in _group_rows(model).items()
    }
    if "repeats" in model.weights:
        parts["repeats"] = scored.terms[-1, own]
    if "coarse_group" in model.weights:
        parts["coarse_group"] = scored.from_group[own]
    return parts


def _credits(
    model: "SanModel", context: Context, scored: "Scored", target: int
) -> Iterator[tuple[str, Credit]]:
    own = context.candidates_of(target)
    for name, rows in _group_rows(model).items():
        if isinstance(group := model.groups[name], Traceable):
            weights = model.weight_matrix[rows, context.pos[target]]
            credit = group.credit(context, target) * weights[:, None, None]
            is_far = np.array([s is Scope.DOCUMENT for s in model.groups[name].features.values()])
            openness = (scored.openness[own] ** is_far[:, None])[:, :, None]
            least = (scored.measured[rows, own] * np.sign(weights)[:, None]).argmin(axis=1)
            floor = credit[np.arange(len(credit)), least] * is_far[:, None]
            stages = (credit, credit * openness, (credit - floor[:, None]) * openness)
            yield name, Credit(*(stage.sum(axis=0) for stage in stages))


def _influences(
    model: "SanModel", context: Context, target: int, credits: dict[str, Credit]
) -> list[tuple[Influence, ...]]:
    """For each candidate. Only the groups that spread activation send anything along a path."""
    batch, goals = context.batch, context.synsets[context.candidates_of(target)].tolist()
    is_other = batch.is_context & (context.entries != context.entries[target])
    amounts, carried = np.zeros((2, len(goals), len(batch)))
    for name, credit in credits.items():
        by_target = credit.admitted[:, batch.starts] * is_other
        amounts += by_target
        carried += by_target * isinstance(model.groups[name], Support)
    return [
        tuple(_strongest_words(context, model.priors, *each))
        for each in zip(amounts, carried, goals, strict=True)
    ]


def _strongest_words(
    context: Context, priors: Floats, amounts: Floats, carried: Floats, goal: int
) -> Iterator[Influence]:
    """Those that gave most in all, or along paths. A repeated word is shown where it gave most."""
    thesaurus = context.network.thesaurus
    entries, word = np.unique(context.entries, return_inverse=True)
    totals, sent = (np.bincount(word, each, len(entries)) for each in (amounts, carried))
    shown = {
        int(place)
        for each in (totals, sent)
        for place in np.argsort(-each, kind="stable")[:WORDS_SHOWN]
        if each[place] >= LEAST_SHOWN
    }
    for place in sorted(shown, key=lambda place: -totals[place]):
        uses = np.flatnonzero((word == place) & context.batch.is_context)
        senses = thesaurus.entries.senses[entries[place]]
        sources = thesaurus.senses.synset[senses]
        source, path = strongest_path(context.network, sources, priors[senses], goal)
        target = int(uses[amounts[uses].argmax()])
        yield Influence(target, float(totals[place]), source, path, float(sent[place]))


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
