"""What a method may draw on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.semcor import load_semcor
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.storage.cache import cached
from spacy_san_wsd.storage.tables import Table
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True, eq=False)
class CorpusSenses:
    senses: Ints  # Each word's first label as a sense of the thesaurus, or -1.


@dataclass(frozen=True, eq=False)
class Knowledge:
    """A thesaurus, and labelled text that is read only if a method asks for it.

    `thesaurus` is `base` with the user's own senses, if any, added after its synsets, senses and
    entries. Only this class tells the two apart.
    """

    thesaurus: Thesaurus
    base: Thesaurus
    load_corpus: Callable[[], Corpus] = load_semcor

    @classmethod
    def of(
        cls, thesaurus: Thesaurus, load_corpus: Callable[[], Corpus] = load_semcor
    ) -> "Knowledge":
        return cls(thesaurus, thesaurus, load_corpus)

    def table(
        self,
        kind: type[Table],
        name: str,
        build: Callable[["Knowledge"], Table],
        extend: Callable[[Table, "Knowledge"], Table] = lambda table, _: table,
        inputs: object = (),
    ) -> Table:
        """A table that is built and cached without the user's senses, and extended in memory.

        So an edit to those senses needs no rebuild. `inputs` is what it needs besides `base`.
        """
        plain = Knowledge.of(self.base, lambda: self.corpus)
        table = cached(kind, name, (self.base.fingerprint, inputs), lambda: build(plain))
        return extend(table, self) if self.user_senses else table

    @property
    def user_synsets(self) -> range:
        return range(len(self.base.synsets), len(self.thesaurus.synsets))

    @property
    def user_senses(self) -> range:
        return range(len(self.base.senses), len(self.thesaurus.senses))

    @property
    def user_entries(self) -> range:
        """Those that only the user's senses have."""
        return range(len(self.base.entries), len(self.thesaurus.entries))

    def identities(self, senses: Ints) -> list[str]:
        """The identity of the smallest thesaurus that has each sense, for docs to store."""
        both = (self.base.identity, self.thesaurus.identity)
        return [both[is_users] for is_users in (senses >= self.user_senses.start).tolist()]

    @cached_property
    def corpus(self) -> Corpus:
        return self.load_corpus()

    @cached_property
    def corpus_senses(self) -> Ints:
        """Each corpus word's sense, matched by key, or -1."""

        def build(plain: Knowledge) -> CorpusSenses:
            return CorpusSenses(labelled_senses(plain.corpus, plain.thesaurus))

        return self.table(CorpusSenses, "labels", build, inputs=self.corpus.fingerprint).senses

    @cached_property
    def counts(self) -> Ints:
        """How often each sense was seen: the thesaurus's own counts, or else the corpus's."""
        if not self.counts_key:
            return self.thesaurus.senses.count
        seen = self.corpus_senses
        return np.bincount(seen[seen >= 0], minlength=len(self.thesaurus.senses))

    @cached_property
    def counts_key(self) -> str:
        """Where the counts come from if not from the thesaurus, for a table that uses them."""
        return "" if self.base.senses.count.any() else self.corpus.fingerprint

    def with_user_senses(self, priors: Floats) -> Floats:
        """The user's senses have no counts, so each takes the mean prior of its word's others."""
        if not self.user_senses:
            return priors
        entry, known = self.thesaurus.senses.entry, self.user_senses.start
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
