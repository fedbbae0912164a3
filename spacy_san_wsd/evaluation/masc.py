"""MASC with a tag and a lemma for every word, in its two fixed parts."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.masc import is_held_out, read_masc
from spacy_san_wsd.corpora.tags import OTHER, TAG_OF_PENN
from spacy_san_wsd.evaluation.sets import EvaluationSet
from spacy_san_wsd.storage.arrays import Column
from spacy_san_wsd.storage.cache import cached

TAGGER = "en_core_web_sm"


def load_masc(location: Path, *, held_out: bool) -> Corpus:
    corpus = read_masc(location)
    ids = corpus.document_ids.tolist()
    part = corpus.select([n for n, name in enumerate(ids) if is_held_out(name) == held_out])
    return cached(Corpus, "masc", part.fingerprint, lambda: _tagged(part))


def as_evaluation_set(name: str, corpus: Corpus) -> EvaluationSet:
    """Each labelled word becomes an instance, named by its place."""
    labels = corpus.labels.tolist()
    ids = [f"w{place}" if keys else "" for place, keys in enumerate(labels)]
    gold = {
        instance: tuple(keys.split()) for instance, keys in zip(ids, labels, strict=True) if keys
    }
    return EvaluationSet(name, replace(corpus, labels=Column.of(ids)), gold)


def _tagged(corpus: Corpus) -> Corpus:
    """A labelled word keeps its own tag."""
    import spacy
    from spacy.tokens import Doc

    nlp, words = spacy.load(TAGGER, enable=["tok2vec", "tagger"]), corpus.words.tolist()
    sentences = (Doc(nlp.vocab, words[a:b]) for a, b in pairwise(corpus.sentence_offsets.tolist()))
    tags = [TAG_OF_PENN.get(token.tag_, OTHER) for doc in nlp.pipe(sentences) for token in doc]
    merged = np.where(corpus.labelled(), corpus.tags, tags).astype(np.int8)
    return replace(corpus, tags=merged, fingerprint=f"{corpus.fingerprint}-tagged")
