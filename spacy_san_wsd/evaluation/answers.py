"""A method's answers for a corpus that has its own tokens, lemmas and tags."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.keys import Keys
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.probabilities import probabilities, winners
from spacy_san_wsd.methods.protocol import Scorer
from spacy_san_wsd.storage.arrays import Strings, owners
from spacy_san_wsd.thesaurus.tables import Thesaurus


class Answer(NamedTuple):
    sense: str
    score: float
    candidates: tuple[str, ...]


Answers = dict[str, Answer]  # By instance id.


def answer(corpus: Corpus, thesaurus: Thesaurus, scorer: Scorer) -> Answers:
    """An instance that has no entry in the thesaurus gets no answer."""
    batch = batch_from_corpus(corpus, thesaurus)
    scores = probabilities(scorer, batch)
    keys = thesaurus.senses.keys
    return {
        instance: Answer(
            keys[batch.candidates.values[best]],
            float(scores[best]),
            tuple(keys[sense] for sense in batch.candidates[target]),
        )
        for target, best in enumerate(winners(batch, scores))
        if (instance := corpus.labels[batch.starts[target]])
    }


def keys_of(answers: Answers) -> Keys:
    return {instance: (given.sense,) for instance, given in answers.items()}


def sentences_as_documents(corpus: Corpus) -> Corpus:
    """The same words, with no context beyond each sentence."""
    documents = owners(corpus.document_offsets)
    return replace(
        corpus,
        fingerprint=f"{corpus.fingerprint}-sentences",
        document_offsets=np.arange(len(documents) + 1),
        document_ids=Strings.of(corpus.document_ids[document] for document in documents),
    )
