"""Each entry's senses, divided into readings: its common senses, and each kind of name."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.candidates.english.spelling import american_spellings
from spacy_san_wsd.candidates.english.words import PLACES, TRAVEL
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, Ragged, offsets_from
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB
from spacy_san_wsd.thesaurus.relations import HYPERNYM_KINDS, inverse
from spacy_san_wsd.thesaurus.tables import Thesaurus

KINDS = (
    "common",  # Written in lower case.
    "capitalised",  # But no individual's name: Monday, French.
    "acronym",  # But no place or group.
    "brand",  # A capitalised kind of artifact: Caterpillar, Band Aid.
    "people",  # A capitalised kind of person: Democrat, American.
    "person",
    "place",
    "group",
    "thing",  # Any other individual: World War II, the Bible.
)
COMMON, CAPITALISED, ACRONYM, BRAND, PEOPLE, PERSON, PLACE, GROUP, THING = range(len(KINDS))
# What a reading's first sense stands for.
CATEGORIES = (
    "other",
    "place",
    "travel",
    "motion",
    "person",
    "group",
    "artifact",
    "time",
    "mass",
    "idea",
)
_SUPERSENSES = {
    "motion": ["verb.motion"],
    "person": ["noun.person"],
    "group": ["noun.group"],
    "artifact": ["noun.artifact", "noun.body", "noun.object"],
    "time": ["noun.time"],
    "mass": ["noun.feeling", "noun.food", "noun.phenomenon", "noun.state", "noun.substance"],
    "idea": ["noun.act", "noun.attribute", "noun.cognition", "noun.process"],
}
UNSEEN_COUNT = 0.5


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Apart from the first three, each array has a value for each reading."""

    offsets: Ints  # An entry's readings are consecutive.
    senses: Ragged  # Each reading's, in rank order.
    # For each sense, as a log: what it gains from the counts of the word's American spelling.
    borrowed: Floats
    entries: Ints
    kinds: Ints
    is_acronym: Bools
    counts: Floats
    categories: Ints
    mentions: Ints  # How often glosses have the lemma with a capital, which is a sign of fame.
    given_names: Ints  # How many people have the lemma as the first of their names.

    @cached_property
    def sense_readings(self) -> Ints:
        """The reading that has each sense."""
        return self.senses.owners()[np.argsort(self.senses.values)]


def load_lexicon(knowledge: Knowledge) -> Lexicon:
    return knowledge.table(Lexicon, "lexicon", _build, _extend, knowledge.counts_key)


def _build(knowledge: Knowledge) -> Lexicon:
    thesaurus, kinds = knowledge.thesaurus, sense_kinds(knowledge.thesaurus)
    written, synsets = thesaurus.senses.written.tolist(), thesaurus.synsets
    glosses = " ".join(synsets.definitions.tolist() + synsets.examples.tolist())
    mentions = Counter(map(str.lower, re.findall(r"\b[A-Z][A-Za-z]+", glosses)))
    names = (normalise(written[sense]).partition("_") for sense in np.flatnonzero(kinds == PERSON))
    given = Counter(first for first, _, rest in names if rest)
    lemmas = thesaurus.entries.lemmas.tolist()
    by_entry = (np.array([seen[lemma] for lemma in lemmas], np.int32) for seen in (mentions, given))
    return _assemble(knowledge, kinds, _borrowed_counts(knowledge), *by_entry)


def _extend(known: Lexicon, knowledge: Knowledge) -> Lexicon:
    firsts, added = known.offsets[:-1], len(knowledge.user_entries)
    borrowed = np.expm1(known.borrowed) * (knowledge.counts[: len(known.borrowed)] + UNSEEN_COUNT)
    return _assemble(
        knowledge,
        sense_kinds(knowledge.thesaurus),
        np.pad(borrowed.round(), (0, len(knowledge.user_senses))),
        *(np.pad(values[firsts], (0, added)) for values in (known.mentions, known.given_names)),
    )


def _assemble(
    knowledge: Knowledge, kinds: Ints, borrowed: Floats, mentions: Ints, given_names: Ints
) -> Lexicon:
    thesaurus, senses = knowledge.thesaurus, knowledge.thesaurus.senses
    counts = knowledge.counts + borrowed
    keys = senses.entry.astype(np.int64) * len(KINDS) + kinds
    order = np.lexsort(
        (senses.rank, -counts * (np.bincount(senses.entry, borrowed) > 0)[senses.entry], keys)
    )
    keys, sizes = np.unique(keys, return_counts=True)
    rows = Ragged(order.astype(np.int32), offsets_from(sizes).astype(np.int32))
    entries = (keys // len(KINDS)).astype(np.int32)
    return Lexicon(
        offsets=offsets_from(np.bincount(entries)).astype(np.int32),
        senses=rows,
        borrowed=np.log1p(borrowed / (knowledge.counts + UNSEEN_COUNT)).astype(np.float32),
        entries=entries,
        kinds=(keys % len(KINDS)).astype(np.int8),
        is_acronym=np.logical_or.reduceat(_are_acronyms(thesaurus)[order], rows.offsets[:-1]),
        counts=np.bincount(rows.owners(), counts[order]).astype(np.float32),
        categories=_categories(thesaurus)[senses.synset[rows.firsts()]],
        mentions=mentions[entries],
        given_names=given_names[entries],
    )


def _among(thesaurus: Thesaurus, *supersenses: str) -> Bools:
    """Which synsets have one of these."""
    column = thesaurus.synsets.supersenses
    return np.isin(column.vocabulary.tolist(), supersenses)[column.codes]


def _are_acronyms(thesaurus: Thesaurus) -> Bools:
    """Which senses are written in capitals alone."""
    written = thesaurus.senses.written
    is_lower = (written.utf8 >= ord("a")) & (written.utf8 <= ord("z"))
    return thesaurus.senses.capitalised & ~np.logical_or.reduceat(is_lower, written.offsets[:-1])


def sense_kinds(thesaurus: Thesaurus) -> Ints:
    senses, is_acronym = thesaurus.senses, _are_acronyms(thesaurus)
    individual = thesaurus.relations.individuals()[senses.synset]

    def among(*supersenses: str) -> Bools:
        return _among(thesaurus, *supersenses)[senses.synset]

    rules = [
        (
            ~senses.capitalised | (is_acronym & (thesaurus.entries.pos[senses.entry] != NOUN)),
            COMMON,
        ),
        (among("noun.person") & individual, PERSON),
        (among("noun.person"), PEOPLE),
        (among("noun.group"), GROUP),
        (among("noun.location") | (among("noun.object", "noun.artifact") & individual), PLACE),
        (is_acronym, ACRONYM),
        (individual, THING),
        (among("noun.artifact"), BRAND),
    ]
    conditions, kinds = zip(*rules, strict=True)
    return np.select(conditions, kinds, CAPITALISED).astype(np.int8)


def _categories(thesaurus: Thesaurus) -> Ints:
    """For each synset."""
    categories = np.zeros(len(thesaurus.synsets), np.int8)
    for name, supersenses in _SUPERSENSES.items():
        categories[_among(thesaurus, *supersenses)] = CATEGORIES.index(name)
    hyponyms, senses = thesaurus.relations.of_kind(*map(inverse, HYPERNYM_KINDS)), thesaurus.senses
    for name, pos, lemmas in (("place", NOUN, PLACES), ("travel", VERB, TRAVEL)):
        known = thesaurus.entries.by_lemma[pos]
        roots = thesaurus.entries.senses.take(
            np.array([known[w] for w in lemmas if w in known], int)
        )
        heads = thesaurus.synsets.sense_offsets[senses.synset[roots.values]] == roots.values
        reached = senses.synset[roots.values[heads]]
        while len(reached := reached[categories[reached] != CATEGORIES.index(name)]):
            categories[reached] = CATEGORIES.index(name)
            reached = hyponyms.take(reached).values
    return categories


def _borrowed_counts(knowledge: Knowledge) -> Floats:
    """WordNet's counts, and so its order of senses, are those of the American spelling."""
    entries, synset = knowledge.thesaurus.entries, knowledge.thesaurus.senses.synset
    borrowed = np.zeros(len(synset))
    for by_lemma in entries.by_lemma:
        for lemma, entry in by_lemma.items():
            for american in filter(by_lemma.__contains__, american_spellings(lemma)[:1]):
                theirs = {
                    synset[s]: knowledge.counts[s] for s in entries.senses[by_lemma[american]]
                }
                own = entries.senses[entry]
                borrowed[own] = [theirs.get(meaning, 0) for meaning in synset[own]]
    return borrowed
