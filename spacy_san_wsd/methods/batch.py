"""What a method is given: the words of some documents, and the targets among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, Ragged, owners
from spacy_san_wsd.thesaurus.forms import entries_of, normalise
from spacy_san_wsd.thesaurus.glosses import FUNCTION_WORDS
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True, eq=False)
class Batch:
    """Whole documents end to end, as flat arrays. It never holds a gold label.

    A target is a word or expression with at least one candidate sense. Targets are in text order
    and never cross a sentence's end. An expression is followed by those of its words that have a
    sense of their own. No sentence is empty, but a document may be.
    """

    words: Sequence[str]  # As written, with no white-space tokens.
    tags: Ints  # (words,) Indexes `corpora.tags.TAG_NAMES`.
    sentence_offsets: Ints  # (sentences + 1,) Into the words.
    document_offsets: Ints  # (documents + 1,) Into the sentences.
    starts: Ints  # (targets,) Each target's first word.
    ends: Ints  # (targets,) One past its last word. A split verb covers only the verb.
    # One row of senses for each target: its likeliest entry first, each entry in rank order.
    candidates: Ragged
    # (candidates,) How well the form and tag fit the candidate's entry, as a log: 0 or less.
    fit: Floats
    # (targets,) Whether it stands for its words, as a word inside an expression does not.
    is_context: Bools

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def sentences(self) -> Ints:
        """Each target's sentence."""
        return np.searchsorted(self.sentence_offsets, self.starts, "right") - 1

    @cached_property
    def documents(self) -> Ints:
        """Each target's document."""
        return owners(self.document_offsets)[self.sentences]

    @cached_property
    def owners(self) -> Ints:
        """Each candidate's target."""
        return self.candidates.owners()

    @cached_property
    def sentence_targets(self) -> Ints:
        """(sentences + 1,) Offsets into the targets."""
        return np.searchsorted(self.starts, self.sentence_offsets)

    @cached_property
    def document_targets(self) -> Ints:
        """(documents + 1,) Offsets into the targets."""
        return self.sentence_targets[self.document_offsets]

    def text(self, target: int) -> str:
        return " ".join(self.words[self.starts[target] : self.ends[target]])


def batch_from_corpus(corpus: Corpus, thesaurus: Thesaurus) -> Batch:
    """A corpus with its own lemmas and tags. Every content word that has an entry is a target.

    The coarse tags do not tell an auxiliary from a main verb, so a word that may be a function word
    is a target only where the corpus asks for its sense.
    """
    words, lemmas = corpus.words.vocabulary.tolist(), corpus.lemmas.vocabulary.tolist()
    functional = np.array([normalise(word) in FUNCTION_WORDS for word in words], bool)
    wanted = corpus.labelled() | ~functional[corpus.words.codes]
    content = np.flatnonzero(wanted & (corpus.tags < len(POS_NAMES)))
    columns = (corpus.words.codes[content], corpus.lemmas.codes[content], corpus.tags[content])
    shape = (len(words), len(lemmas), len(POS_NAMES))
    kinds, kind_of_word = np.unique(np.ravel_multi_index(columns, shape), return_inverse=True)
    found = [
        _entry(thesaurus, words[word], lemmas[lemma], pos)
        for word, lemma, pos in np.transpose(np.unravel_index(kinds, shape)).tolist()
    ]
    entries = np.array(found, np.int64)[kind_of_word]
    starts = content[entries >= 0]
    candidates = thesaurus.entries.senses.take(entries[entries >= 0])
    return Batch(
        words=corpus.words.tolist(),
        tags=corpus.tags,
        sentence_offsets=corpus.sentence_offsets,
        document_offsets=corpus.document_offsets,
        starts=starts,
        ends=starts + 1,
        candidates=candidates,
        fit=np.zeros(len(candidates.values), np.float32),
        is_context=np.ones(len(starts), bool),
    )


def _entry(thesaurus: Thesaurus, word: str, lemma: str, pos: int) -> int:
    if lemma:
        return thesaurus.entries.by_lemma[pos].get(normalise(lemma), -1)
    entries = entries_of(thesaurus, normalise(word), pos)
    return entries[0] if entries else -1
