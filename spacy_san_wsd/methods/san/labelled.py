"""Labelled uses of senses: in the corpus, in the thesaurus's examples and in usage notes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER, TAG_NAMES
from spacy_san_wsd.corpora.usage import MarkedSentence, marked_sentence, notes_hash, split_words
from spacy_san_wsd.methods.batch import Batch, batch_from_corpus
from spacy_san_wsd.methods.knowledge import Knowledge, labelled_senses
from spacy_san_wsd.methods.san.notes import noted_senses
from spacy_san_wsd.storage.arrays import Column, Ints
from spacy_san_wsd.thesaurus.forms import entries_in_any_pos, normalise
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True, eq=False)
class Labelled:
    corpus: Corpus
    batch: Batch
    targets: Ints  # Those that have a label.
    senses: Ints  # Their labels.

    @classmethod
    def of(cls, corpus: Corpus, thesaurus: Thesaurus) -> "Labelled":
        batch = batch_from_corpus(corpus, thesaurus)
        senses = labelled_senses(corpus, thesaurus)[batch.starts]
        targets = np.flatnonzero(senses >= 0)
        return cls(corpus, batch, targets, senses[targets])


def labelled_uses(knowledge: Knowledge, with_notes: bool) -> list[Labelled]:
    """Those of the corpus first."""
    sentences = [example_corpus(knowledge), *([note_corpus(knowledge)] if with_notes else [])]
    return [Labelled.of(corpus, knowledge.thesaurus) for corpus in (knowledge.corpus, *sentences)]


def uses_key(knowledge: Knowledge, with_notes: bool) -> tuple[str, str]:
    """What a table that is built from `labelled_uses` depends on."""
    return knowledge.corpus.fingerprint, notes_hash() if with_notes else ""


def note_corpus(knowledge: Knowledge) -> Corpus:
    def build(plain: Knowledge) -> Corpus:
        notes = noted_senses(plain.thesaurus)
        marked = ((sense, marked_sentence(text)) for sense, note in notes for text in note.examples)
        return MarkedReader(plain).corpus(marked)

    return knowledge.table(Corpus, "note-sentences", build, inputs=uses_key(knowledge, True))


def example_corpus(knowledge: Knowledge) -> Corpus:
    return knowledge.table(Corpus, "examples", _label_examples, inputs=knowledge.corpus.fingerprint)


def _label_examples(knowledge: Knowledge) -> Corpus:
    """Each example is a document. A word of its own synset is labelled with that sense."""
    thesaurus, tagger, builder = knowledge.thesaurus, MarkedReader(knowledge), CorpusBuilder()

    def label(text: str, own: dict[int, int]) -> Word:
        sense = next((own[entry] for entry in tagger.entries(text) if entry in own), None)
        return tagger.word(text) if sense is None else tagger.labelled(text, sense)

    for synset, examples in enumerate(thesaurus.synsets.examples.tolist()):
        for example in examples.splitlines():
            own = {int(thesaurus.senses.entry[s]): s for s in thesaurus.synsets.senses(synset)}
            builder.start_document("")
            builder.add_sentence([label(text, own) for text in split_words(example)])
    return builder.build()


class MarkedReader:
    """Gives each word its commonest tag in the corpus, since tables are built without spaCy."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._thesaurus, corpus = knowledge.thesaurus, knowledge.corpus
        forms = Column.of([normalise(word) for word in corpus.words.vocabulary.tolist()])
        counts = np.zeros((len(forms.vocabulary), len(TAG_NAMES)), np.int32)
        np.add.at(counts, (forms.codes[corpus.words.codes], corpus.tags), 1)
        rows = zip(forms.vocabulary.tolist(), counts.tolist(), strict=True)
        self._tags = {form: seen.index(max(seen)) for form, seen in rows if any(seen)}
        self.entries = cache(lambda text: entries_in_any_pos(self._thesaurus, normalise(text)))
        self.word = cache(self._tagged)

    def corpus(self, examples: Iterable[tuple[int, MarkedSentence]]) -> Corpus:
        """Each sentence is a document, with its marked word labelled."""
        builder = CorpusBuilder()
        for sense, sentence in examples:
            words = list(map(self.word, sentence.words))
            words[sentence.place] = self.labelled(sentence.words[sentence.place], sense)
            builder.start_document("")
            builder.add_sentence(words)
        return builder.build()

    def labelled(self, text: str, sense: int) -> Word:
        senses, entries = self._thesaurus.senses, self._thesaurus.entries
        entry = senses.entry[sense]
        return Word(text, entries.lemmas[entry], int(entries.pos[entry]), senses.keys[sense])

    def _tagged(self, text: str) -> Word:
        found = self.entries(text)
        otherwise = int(self._thesaurus.entries.pos[found[0]]) if found else OTHER
        return Word(text, "", self._tags.get(normalise(text), otherwise), "")
