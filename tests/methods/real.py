"""Real sentences with their lemmas and tags."""

from itertools import pairwise

from spacy_san_wsd.corpora.corpus import CorpusBuilder, Word
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.thesaurus.parts_of_speech import POS_LETTERS

# The two papers' own examples.
POLYPS = "copy.n certain.a gene.n knock_out.v benign.a polyp.n develop.v"
JURY = (
    "however.r jury.n say.v believe.v office.n combine.v achieve.v great.a efficiency.n reduce.v "
    "cost.n administration.n"
)
RIVER = "sit.v bank.n river.n watch.v water.n flow.v"
LOAN = "bank.n lend.v money.n high.a interest.n"


def tagged_batch(thesaurus, *documents):
    """Each document is a list of sentences, in which a word is like `bank.n`."""
    builder = CorpusBuilder()
    for sentences in documents:
        builder.start_document("")
        for sentence in sentences:
            words = (token.split(".") for token in sentence.split())
            builder.add_sentence([Word(w, w, POS_LETTERS.index(pos), "") for w, pos in words])
    return batch_from_corpus(builder.build(), thesaurus)


def sentences_of(batch):
    """Each sentence as the candidates of each of its targets."""
    return [
        [tuple(batch.candidates[target].tolist()) for target in range(start, end)]
        for start, end in pairwise(batch.sentence_targets)
        if end > start
    ]
