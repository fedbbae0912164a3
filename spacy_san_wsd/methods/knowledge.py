"""What a method may draw on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.semcor import load_semcor
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.storage.cache import cached
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True, eq=False)
class CorpusSenses:
    senses: Ints  # Each word's first label as a sense of the thesaurus, or -1.


@dataclass(frozen=True, eq=False)
class Knowledge:
    """A thesaurus, and labelled text that is read only if a method asks for it.

    `thesaurus` is `base` with the user's own senses, if any, added after its synsets, senses and
    entries. A table that is costly to build is cached for `base` and extended in memory.
    """

    thesaurus: Thesaurus
    base: Thesaurus
    load_corpus: Callable[[], Corpus] = load_semcor

    @classmethod
    def of(
        cls, thesaurus: Thesaurus, load_corpus: Callable[[], Corpus] = load_semcor
    ) -> "Knowledge":
        return cls(thesaurus, thesaurus, load_corpus)

    @cached_property
    def corpus(self) -> Corpus:
        return self.load_corpus()

    @cached_property
    def corpus_senses(self) -> Ints:
        """Each corpus word's sense, matched by key, or -1."""
        inputs = (self.base.fingerprint, self.corpus.fingerprint)
        return cached(
            CorpusSenses,
            "labels",
            inputs,
            lambda: CorpusSenses(labelled_senses(self.corpus, self.base)),
        ).senses

    @cached_property
    def counts(self) -> Ints:
        """How often each sense was seen: the thesaurus's own counts, or else the corpus's."""
        if self.base.senses.count.any():
            return self.thesaurus.senses.count
        seen = self.corpus_senses
        return np.bincount(seen[seen >= 0], minlength=len(self.thesaurus.senses))

    @cached_property
    def counts_key(self) -> tuple[str, ...]:
        """What `base` and its counts come from, for the key of a table derived from them."""
        if self.base.senses.count.any():
            return (self.base.fingerprint,)
        return (self.base.fingerprint, self.corpus.fingerprint)

    def with_user_senses(self, priors: Floats) -> Floats:
        """The user's senses have no counts, so each takes the mean prior of its word's others."""
        entry, known = self.thesaurus.senses.entry, len(self.base.senses)
        if known == len(entry):
            return priors
        size = len(self.thesaurus.entries)
        totals = np.bincount(entry[:known], priors[:known], size)[entry[known:]]
        others = np.bincount(entry[:known], minlength=size)[entry[known:]]
        means = np.where(others > 0, totals / np.maximum(others, 1), priors[known:])
        return np.concatenate([priors[:known], means.astype(priors.dtype)])


def labelled_senses(corpus: Corpus, thesaurus: Thesaurus) -> Ints:
    by_key = thesaurus.senses.by_key
    senses = [by_key.get(keys.partition(" ")[0], -1) for keys in corpus.labels.vocabulary.tolist()]
    has_lemma = (np.diff(corpus.lemmas.vocabulary.offsets) > 0)[corpus.lemmas.codes]
    return np.where(has_lemma, np.array(senses, np.int32)[corpus.labels.codes], -1)
