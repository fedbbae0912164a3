"""Labelled uses of senses: those in the corpus, and those in the thesaurus's own examples."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER, TAG_NAMES
from spacy_san_wsd.methods.batch import Batch, batch_from_corpus
from spacy_san_wsd.methods.knowledge import Knowledge, labelled_senses
from spacy_san_wsd.storage.arrays import Column, Ints
from spacy_san_wsd.thesaurus.forms import entries_in_any_pos, normalise
from spacy_san_wsd.thesaurus.tables import Thesaurus

_TOKEN = re.compile(r"\w+(?:-\w+)*|'\w+|[^\w\s]")


@dataclass(frozen=True, eq=False)
class Labelled:
    batch: Batch
    targets: Ints  # Those that have a label.
    senses: Ints  # Their labels.

    @classmethod
    def of(cls, corpus: Corpus, thesaurus: Thesaurus, word_senses: Ints) -> "Labelled":
        batch = batch_from_corpus(corpus, thesaurus)
        senses = word_senses[batch.starts]
        targets = np.flatnonzero(senses >= 0)
        return cls(batch, targets, senses[targets])


def corpus_uses(knowledge: Knowledge) -> Labelled:
    return Labelled.of(knowledge.corpus, knowledge.thesaurus, knowledge.corpus_senses)


def example_uses(knowledge: Knowledge) -> Labelled:
    corpus = example_corpus(knowledge)
    return Labelled.of(corpus, knowledge.thesaurus, labelled_senses(corpus, knowledge.thesaurus))


def example_corpus(knowledge: Knowledge) -> Corpus:
    return knowledge.table(Corpus, "examples", _label_examples, inputs=knowledge.corpus.fingerprint)


def _label_examples(knowledge: Knowledge) -> Corpus:
    """Each example is a document. A word of its own synset is labelled with that sense."""
    thesaurus = knowledge.thesaurus
    senses, entries = thesaurus.senses, thesaurus.entries
    usual_tags = _usual_tags(knowledge.corpus)

    @cache
    def read(text: str) -> tuple[Word, list[int]]:
        form = normalise(text)
        found = entries_in_any_pos(thesaurus, form)
        tag = usual_tags.get(form, int(entries.pos[found[0]]) if found else OTHER)
        return Word(text, "", tag, ""), found

    def label(text: str, own: dict[int, int]) -> Word:
        word, found = read(text)
        for entry in found:
            if entry in own:
                pos = int(entries.pos[entry])
                return Word(text, entries.lemmas[entry], pos, senses.keys[own[entry]])
        return word

    builder = CorpusBuilder()
    for synset, examples in enumerate(thesaurus.synsets.examples.tolist()):
        for example in examples.splitlines():
            own = {int(senses.entry[sense]): sense for sense in thesaurus.synsets.senses(synset)}
            builder.start_document("")
            builder.add_sentence([label(text, own) for text in _TOKEN.findall(example)])
    return builder.build()


def _usual_tags(corpus: Corpus) -> dict[str, int]:
    """The commonest tag of each word of the corpus, which stands in for a tagger."""
    forms = Column.of([normalise(word) for word in corpus.words.vocabulary.tolist()])
    counts = np.zeros((len(forms.vocabulary), len(TAG_NAMES)), np.int32)
    np.add.at(counts, (forms.codes[corpus.words.codes], corpus.tags), 1)
    pairs = zip(forms.vocabulary.tolist(), counts.tolist(), strict=True)
    return {form: seen.index(max(seen)) for form, seen in pairs if any(seen)}
