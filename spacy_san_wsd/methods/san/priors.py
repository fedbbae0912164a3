"""What is known of senses and words before any context is seen."""

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.relations import HYPERNYM_KINDS
from spacy_san_wsd.thesaurus.tables import Thesaurus

# A word is counted as at least this common, which caps the weight of words never seen.
RARITY_FLOOR = 5
RARITY_CORPUS_SIZE = 250_000


def smoothed_counts(thesaurus: Thesaurus, counts: Ints) -> Floats:
    """Each sense's count, plus a little, and a little more for an earlier sense."""
    return (counts + 0.35 + 0.3 / thesaurus.senses.rank).astype(np.float32)


def resting_levels(knowledge: Knowledge) -> Floats:
    return knowledge.with_user_senses(smoothed_counts(knowledge.thesaurus, knowledge.counts))


def rarity(thesaurus: Thesaurus, counts: Ints) -> Floats:
    """How much each entry says about its context: near 1 if rare, near 0.1 for "be"."""
    seen = np.bincount(thesaurus.senses.entry, counts, len(thesaurus.entries))
    surprise = np.log1p(RARITY_CORPUS_SIZE / (seen + RARITY_FLOOR))
    return ((surprise / np.log1p(RARITY_CORPUS_SIZE / RARITY_FLOOR)) ** 2).astype(np.float32)


def parents(thesaurus: Thesaurus) -> Ints:
    """Each synset's first hypernym, or a satellite adjective's head, or else itself."""
    parent = np.arange(len(thesaurus.synsets))
    similar = thesaurus.relations.of_kind("similar")
    satellites = similar.lengths() == 1
    parent[satellites] = similar.values[similar.offsets[:-1][satellites]]
    hypernyms = thesaurus.relations.of_kind(*HYPERNYM_KINDS)
    kinds = hypernyms.lengths() > 0
    parent[kinds] = hypernyms.values[hypernyms.offsets[:-1][kinds]]
    return parent
