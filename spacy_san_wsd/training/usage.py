"""The weights of what a user teaches, from simulated users who label part of each fold."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from spacy_san_wsd.evaluation.few_shot import examples_by_sense
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.readings import READING_CLASSES
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.features.usage import UserUsage
from spacy_san_wsd.methods.san.model import USAGE
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.training.folds import Fold, right_candidates
from spacy_san_wsd.training.regression import Choices, fit_weights
from spacy_san_wsd.training.san import thinned

# No corpus has these. A share is exact, and a clue word beside its word is worth odds of 12 to 1.
SET_BY_DESIGN = {"usage_share": 1.0, "usage_clues": 2.5}


class Habit(NamedTuple):
    """How a user picks the examples of a word."""

    examples: int
    for_each_sense: bool  # Or else as they come.
    senses_taught: float = 1.0  # Many users teach only the senses that they care about.
    slips: float = 0.0  # The part of the examples that get any sense of their word.


HABITS = (
    *(Habit(count, True) for count in (2, 10, 30)),
    *(Habit(count, False) for count in (3, 20, 300)),
    *(Habit(count, True, senses_taught=0.5) for count in (3, 10)),
    Habit(10, True, slips=0.1),
)


def fit_usage(folds: Sequence[Fold]) -> dict[str, list[float]]:
    fitted = [name for name in UserUsage.features if name not in SET_BY_DESIGN]
    base, *weights = fit_weights(
        Choices.joined([each for fold in folds for each in simulate(fold, fitted)])
    )
    by_name = SET_BY_DESIGN | dict(zip(fitted, np.round(weights / base, 3).tolist(), strict=True))
    rows = {name: [by_name[name]] * len(POS_NAMES) for name in UserUsage.features}
    return rows | {f"reading_{USAGE}": [1.0] * len(READING_CLASSES)}


def simulate(fold: Fold, names: Sequence[str]) -> Iterator[Choices]:
    """Half of the documents teach and the others test. The first feature is the untaught logit."""
    knowledge, corpus = fold.knowledge, fold.held_out
    thesaurus, model = knowledge.thesaurus, San().prepare(knowledge)
    teaching, testing = (corpus.select(np.arange(n, len(corpus.document_ids), 2)) for n in (0, 1))
    examples = examples_by_sense(teaching, thesaurus)
    context = Context(batch_from_corpus(testing, thesaurus), model.network)
    scored, right = model.evaluate(context), right_candidates(testing, context.batch, thesaurus)
    is_labelled = (np.bincount(context.owners, right) > 0) & (context.sizes > 1)
    drawn = is_labelled & thinned(context.entries, is_labelled)
    for seed, habit in enumerate(HABITS):
        usage, generator = Usage(), random.Random(seed)
        pools: dict[Any, list] = defaultdict(list)
        for sense, own in examples.items():
            if generator.random() < habit.senses_taught:
                pool = sense if habit.for_each_sense else thesaurus.senses.entry[sense]
                pools[pool] += [(sense, example) for example in own]
        for uses in pools.values():
            for sense, example in generator.sample(uses, min(habit.examples, len(uses))):
                if generator.random() < habit.slips:
                    entry = thesaurus.senses.entry[sense]
                    sense = generator.choice(thesaurus.entries.senses[entry].tolist())
                usage.examples.append((sense, example))
        group = UserUsage(Resources(knowledge, model.network, True), usage, model.score)
        values = dict(zip(group.features, group.measure(context), strict=True))
        for name in (name for name in names if group.features[name] is Scope.DOCUMENT):
            values[name] = (values[name] + context.best(-values[name])) * scored.openness
        is_taught = np.isin(context.entries, thesaurus.senses.entry[list(usage.senses)])
        kept, sizes = (drawn & is_taught)[context.owners], context.sizes[drawn & is_taught]
        features = np.array([np.log(scored.probabilities), *map(values.get, names)], np.float32)
        yield Choices(features.T[kept], right[kept], sizes, np.full(len(sizes), fold.noise))
