"""What is known of senses and words before any context is seen."""

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.relations import HYPERNYM_KINDS
from spacy_san_wsd.thesaurus.tables import Thesaurus

# A word is counted as at least this common, which caps the weight of words never seen.
IDF_FLOOR = 5
IDF_CORPUS_SIZE = 250_000


def sense_priors(knowledge: Knowledge) -> Floats:
    """Each sense's count, plus a little, and a little more for an earlier sense."""
    smoothed = knowledge.counts + 0.35 + 0.3 / knowledge.thesaurus.senses.rank
    return knowledge.with_user_senses(smoothed.astype(np.float32))


def idf(knowledge: Knowledge) -> Floats:
    """How much each entry says about its context: near 1 if rare, near 0.1 for "be"."""
    thesaurus = knowledge.thesaurus
    seen = np.bincount(thesaurus.senses.entry, knowledge.counts, len(thesaurus.entries))
    surprise = np.log1p(IDF_CORPUS_SIZE / (seen + IDF_FLOOR))
    return ((surprise / np.log1p(IDF_CORPUS_SIZE / IDF_FLOOR)) ** 2).astype(np.float32)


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
