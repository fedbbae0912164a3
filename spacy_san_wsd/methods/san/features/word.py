"""Features of the word and its senses alone, before any other word is looked at."""

import numpy as np

from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.notes import load_ratings
from spacy_san_wsd.methods.san.priors import sense_priors
from spacy_san_wsd.storage.arrays import Floats


class Counts:
    features = {"count": Scope.WORD}

    def __init__(self, resources: Resources) -> None:
        self._log_priors = np.log(sense_priors(resources.knowledge))

    def measure(self, context: Context) -> Floats:
        return self._log_priors[context.senses][None]


class Ratings:
    """How common the usage notes say that a sense is today, if it is not its word's main one."""

    features = dict.fromkeys(["rated_0", "rated_1", "rated_2"], Scope.WORD)

    def __init__(self, resources: Resources) -> None:
        self._ratings = load_ratings(resources.knowledge).ratings

    def measure(self, context: Context) -> Floats:
        return (self._ratings[context.senses] == np.arange(3)[:, None]).astype(np.float32)


class Prominence:
    """A sense is likelier if it has many relations, if its word heads the synset, and if it
    belongs to no special field."""

    features = dict.fromkeys(["relations", "heads_synset", "has_domain"], Scope.WORD)

    def __init__(self, resources: Resources) -> None:
        thesaurus = resources.knowledge.thesaurus
        relations = thesaurus.relations
        self._log_relations = np.log1p(relations.targets.lengths(), dtype=np.float32)
        self._heads = thesaurus.synsets.sense_offsets
        special = relations.has_kind("domain_topic", "domain_region", "exemplifies")
        self._has_domain = np.zeros(resources.network.size, bool)
        self._has_domain[relations.targets.owners()[special]] = True

    def measure(self, context: Context) -> Floats:
        synsets = context.synsets
        heads = self._heads[synsets] == context.senses
        return np.array([self._log_relations[synsets], heads, self._has_domain[synsets]])


class Capitals:
    """Whether a word is written as its sense is: "Turkey" or "turkey"."""

    features = dict.fromkeys(["capital_missing", "capital_present"], Scope.WORD)

    def __init__(self, resources: Resources) -> None:
        self._capitalised = resources.knowledge.thesaurus.senses.capitalised

    def measure(self, context: Context) -> Floats:
        batch = context.batch
        words = [batch.words[start] for start in batch.starts.tolist()]
        lower = np.array([word.islower() for word in words])
        # A capital says nothing at the start of a sentence, or in a word that is all capitals.
        title = np.array([word[:1].isupper() and not word.isupper() for word in words])
        title &= batch.starts > batch.sentence_offsets[batch.sentences]
        capitalised = self._capitalised[context.senses]
        return (np.array([lower, title])[:, context.owners] & capitalised).astype(np.float32)
