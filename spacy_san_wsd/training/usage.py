"""The weights of what a user teaches, from simulated users who label part of MASC."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.few_shot import examples_by_sense
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.readings import READING_CLASSES
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.features.usage import UserUsage
from spacy_san_wsd.methods.san.model import USAGE
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.training.folds import MASC_NOISE, right_candidates
from spacy_san_wsd.training.regression import Choices, fit_weights
from spacy_san_wsd.training.san import thinned

# No corpus has these. A share is exact, and a clue word beside its word is worth odds of 12 to 1.
SET_BY_DESIGN = {"usage_share": 1.0, "usage_clues": 2.5}


class Habit(NamedTuple):
    """How a user picks the examples of a word."""

    count: int
    for_each_sense: bool  # Or else as they come.
    senses_taught: float = 1.0  # Many users teach only the senses that they care about.


HABITS = (
    *(Habit(count, True) for count in (2, 10, 30)),
    *(Habit(count, False) for count in (3, 20, 300)),
    Habit(3, True, 0.5),
)


def fit_usage(knowledge: Knowledge, corpus: Corpus) -> dict[str, list[float]]:
    fitted = [name for name in UserUsage.features if name not in SET_BY_DESIGN]
    base, *weights = fit_weights(Choices.joined(list(simulate(knowledge, corpus, fitted))))
    by_name = SET_BY_DESIGN | dict(zip(fitted, np.round(weights / base, 3).tolist(), strict=True))
    rows = {name: [by_name[name]] * len(POS_NAMES) for name in UserUsage.features}
    return rows | {f"reading_{USAGE}": [1.0] * len(READING_CLASSES)}


def simulate(knowledge: Knowledge, corpus: Corpus, names: Sequence[str]) -> Iterator[Choices]:
    """Half of the documents teach and the others test. The first feature is the untaught logit."""
    thesaurus, model = knowledge.thesaurus, San().prepare(knowledge)
    teaching, testing = (corpus.select(np.arange(n, len(corpus.document_ids), 2)) for n in (0, 1))
    examples = examples_by_sense(teaching, thesaurus)
    context = Context(batch_from_corpus(testing, thesaurus), model.network)
    scored, right = model.evaluate(context), right_candidates(testing, context.batch, thesaurus)
    is_labelled = (np.bincount(context.owners, right) > 0) & (context.sizes > 1)
    drawn = is_labelled & thinned(context.entries, is_labelled)
    for seed, habit in enumerate(HABITS):
        usage, generator = Usage(), random.Random(seed)
        pools = defaultdict(list)
        for sense, own in examples.items():
            if generator.random() < habit.senses_taught:
                pool = sense if habit.for_each_sense else thesaurus.senses.entry[sense]
                pools[pool] += [(sense, example) for example in own]
        for uses in pools.values():
            usage.examples.extend(generator.sample(uses, min(habit.count, len(uses))))
        group = UserUsage(Resources(knowledge, model.network, True), usage, model.score)
        values = dict(zip(group.features, group.measure(context), strict=True))
        for name in (name for name in names if group.features[name] is Scope.DOCUMENT):
            values[name] = (values[name] + context.best(-values[name])) * scored.openness
        is_taught = np.isin(context.entries, thesaurus.senses.entry[list(usage.senses)])
        kept, sizes = (drawn & is_taught)[context.owners], context.sizes[drawn & is_taught]
        features = np.array([np.log(scored.probabilities), *map(values.get, names)], np.float32)
        yield Choices(features.T[kept], right[kept], sizes, np.full(len(sizes), MASC_NOISE))
