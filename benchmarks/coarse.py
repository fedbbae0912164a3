"""How often the coarse sense is right, and how well derived groups agree with the usage notes."""

from collections import Counter
from itertools import combinations
from statistics import mean
from typing import Any

import numpy as np
from spacy.language import Language

from spacy_san_wsd.evaluation.answers import Answer
from spacy_san_wsd.evaluation.raw_text import plain_texts
from spacy_san_wsd.evaluation.report import markdown_table
from spacy_san_wsd.evaluation.scores import calibration_error
from spacy_san_wsd.evaluation.sets import EvaluationSet
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.meanings import Meanings
from spacy_san_wsd.methods.san.notes import UNRATED, load_ratings

FEW_SENSES = 5  # Nearly all entries with no notes have at most this many.


def coarse_table(nlp: Language, data: EvaluationSet, knowledge: Knowledge) -> str:
    thesaurus, meanings = knowledge.thesaurus, Meanings(knowledge)
    senses, group_of = thesaurus.senses, meanings.group_of
    gold = {instance: tuple(map(group_of, keys)) for instance, keys in data.gold.items()}
    coarse, fine, sizes = {}, {}, []
    scored: dict[str, Answer] = {}
    for text in plain_texts(data.corpus):
        doc = nlp(text.text)
        for instance, start, end in text.labelled:
            span: Any = doc.char_span(start, end, alignment_mode="expand")
            if not (key := span._.sense):
                continue
            word = span[0]._
            if key == word.sense:
                coarse[instance] = Answer(word.coarse_sense, word.coarse_score, ())
                scored[instance] = Answer(key, word.sense_score, ())
            else:  # A word inside an expression has its own sense, but no coarse score.
                coarse[instance] = Answer(group_of(key), 0.0, ())
            if key.partition("%")[0] in {right.partition("%")[0] for right in data.gold[instance]}:
                fine[instance] = key in data.gold[instance]
                own = thesaurus.entries.senses[senses.entry[senses.by_key[key]]]
                sizes.append((len(own), len({group_of(senses.keys[sense]) for sense in own})))
    right = {instance for instance, given in coarse.items() if given.sense in gold[instance]}
    ambiguous = np.array([pair for pair in sizes if pair[0] > 1]).mean(axis=0)
    coarse_error = calibration_error(gold, {instance: coarse[instance] for instance in scored})
    pairs = _pairs(meanings, knowledge)
    rows = {
        "Coarse sense right, of all labelled words": f"{len(right) / len(gold):.1%}",
        "Coarse sense right, where the lemma is right": f"{mean(i in right for i in fine):.1%}",
        "Fine sense right, where the lemma is right": f"{mean(fine.values()):.1%}",
        "Senses of an ambiguous word, on average": f"{ambiguous[0]:.1f}",
        "Its coarse senses, on average": f"{ambiguous[1]:.1f}",
        "Calibration error of `coarse_score`": f"{coarse_error:.3f}",
        "That of `sense_score`, on the same words": f"{calibration_error(data.gold, scored):.3f}",
        "Pairs that the rule joins, which the notes join too": _share(pairs, (True, False)),
        "Pairs that the notes join, which the rule joins too": _share(pairs, (False, True)),
    }
    return markdown_table([("`san`, from raw text, on ALL", ""), *rows.items()])


def _pairs(meanings: Meanings, knowledge: Knowledge) -> Counter[tuple[bool, bool]]:
    """Pairs of noted senses, by whether the rule joins them and whether the notes do."""
    thesaurus, ratings = knowledge.thesaurus, load_ratings(knowledge)
    pairs = Counter[tuple[bool, bool]]()
    for entry in np.unique(thesaurus.senses.entry[ratings.ratings != UNRATED]):
        if len(senses := thesaurus.entries.senses[entry]) <= FEW_SENSES:
            derived = meanings.derive_groups(senses, np.full(len(senses), -1))
            both = zip(derived.tolist(), ratings.groups[senses].tolist(), strict=True)
            pairs.update((a[0] == b[0], a[1] == b[1]) for a, b in combinations(both, 2))
    return pairs


def _share(pairs: Counter[tuple[bool, bool]], missed: tuple[bool, bool]) -> str:
    return f"{pairs[True, True] / (pairs[True, True] + pairs[missed]):.0%}"
