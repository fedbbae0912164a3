"""Thesauri and batches small enough to work out on paper."""

from collections import Counter

from spacy_san_wsd.corpora.corpus import CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.thesaurus.assemble import SenseRecord, SynsetRecord, assemble
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN


def synset(name, lemmas, definition="", *, pos=NOUN, examples=(), count=0, **relations):
    """`synset("shore", "bank coast", hypernym="land")` has the keys bank%shore and coast%shore."""
    return SynsetRecord(
        name,
        pos,
        [SenseRecord(f"{lemma.lower()}%{name}", lemma, 0, count) for lemma in lemmas.split()],
        definition,
        examples,
        [(kind, other) for kind, others in relations.items() for other in others.split()],
    )


def thesaurus_of(*synsets):
    """A lemma's senses rank in the order that their synsets are given."""
    seen = Counter()

    def ranked(sense):
        seen[sense.written] += 1
        return sense._replace(rank=seen[sense.written])

    return assemble("tiny", [s._replace(senses=list(map(ranked, s.senses))) for s in synsets])


def corpus_of(thesaurus, *documents):
    """Each document is a string with a full stop between sentences. `bank%shore` is labelled."""

    def word(token):
        lemma = token.partition("%")[0]
        tags = [pos for pos, known in enumerate(thesaurus.entries.by_lemma) if lemma in known]
        return Word(lemma, lemma, tags[0] if tags else OTHER, token if "%" in token else "")

    builder = CorpusBuilder()
    for number, document in enumerate(documents):
        builder.start_document(f"d{number}")
        for sentence in document.split("."):
            builder.add_sentence([word(token) for token in sentence.split()])
    return builder.build()


def batch_of(thesaurus, *documents):
    return batch_from_corpus(corpus_of(thesaurus, *documents), thesaurus)
