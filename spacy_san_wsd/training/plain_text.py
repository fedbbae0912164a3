"""Labelled text as users would bring it: plain, read by spaCy, and some of it carelessly typed."""

import random
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.candidates.english.words import MINOR
from spacy_san_wsd.corpora.corpus import Corpus, CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import PUNCTUATION, TAG_OF_NAME
from spacy_san_wsd.evaluation.raw_text import plain_texts
from spacy_san_wsd.storage.arrays import Column, Ints, owners
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB
from spacy_san_wsd.training.folds import Fold

# What becomes of a sentence that stands alone, and how often.
STYLES = {"as_is": 25, "lower": 20, "query": 25, "remark": 12, "headline": 12, "capitals": 6}
GLUED_WORDS, SHOUTED_WORDS = 0.02, 0.004  # Parts of the words in such sentences.
# SemCor has few names such as Apple and Grace, so this part of its names become common nouns.
COMMON_WORD_NAMES = 0.3
IN_CAPITALS = 0.15  # The part of those.
UNPARSED_EVERY = 6  # One doc in so many loses its parse, and another its entities.
_DETERMINER = TAG_OF_NAME["DET"]
_ARTICLES = ("a", "an", "the", "his", "her", "its", "their", "my", "your", "our")


@dataclass(frozen=True, eq=False)
class ReadText:
    corpus: Corpus
    docs: list[Doc]
    # For each doc: each token's word in the corpus, or -1.
    words: list[Ints]


def plain_samples(nlp: Language, fold: Fold) -> list[ReadText]:
    """Whole documents, and short pieces. MASC says less about readings, so less of it is read."""
    whole = pieces = fold.held_out
    if not fold.is_complete:
        whole, pieces = (
            whole.select(np.arange(0, len(whole.document_ids), step)) for step in (4, 8)
        )
    return [read_text(nlp, whole), read_text(nlp, short_pieces(pieces))]


def short_pieces(corpus: Corpus) -> Corpus:
    """Each sentence as a document, in one of the styles of short texts."""
    draw, builder = random.Random(0), CorpusBuilder()
    columns = (
        corpus.words.tolist(),
        corpus.lemmas.tolist(),
        corpus.tags.tolist(),
        corpus.labels.tolist(),
    )
    words = list(map(Word, *columns))
    nouns = [word.lemma.title() for word in words if word.tag == NOUN and word.lemma.isalpha()]
    for place, word in enumerate(words):
        is_bare_name = word.label and not word.lemma and words[place - 1].tag != _DETERMINER
        if is_bare_name and draw.random() < COMMON_WORD_NAMES:
            noun = draw.choice(nouns)
            words[place] = word._replace(text=noun.upper() if draw.random() < IN_CAPITALS else noun)
    documents = owners(corpus.document_offsets)
    for document, (start, end) in zip(documents, pairwise(corpus.sentence_offsets), strict=True):
        [style] = draw.choices(list(STYLES), list(STYLES.values()))
        builder.start_document(corpus.document_ids[document])
        builder.add_sentence(
            [_marred(word, draw) for word in _restyled(words[start:end], style, draw)]
        )
    return builder.build()


def read_text(nlp: Language, corpus: Corpus) -> ReadText:
    numbered = replace(corpus, labels=Column.of(list(map(str, range(len(corpus.tags))))))
    texts = list(plain_texts(numbered))
    docs, words = list(nlp.pipe((text.text for text in texts), batch_size=32)), []
    for number, (doc, text) in enumerate(zip(docs, texts, strict=True)):
        by_character = np.full(len(text.text) + 1, -1)
        for word, start, end in text.labelled:
            by_character[start:end] = int(word)
        words.append(by_character[doc.to_array("IDX").astype(np.intp)])
        if number % UNPARSED_EVERY < 2 and len(doc):
            kept: Any = [
                "TAG",
                "POS",
                "LEMMA",
                *(
                    ["SENT_START", "ENT_IOB", "ENT_TYPE"]
                    if number % UNPARSED_EVERY
                    else ["HEAD", "DEP"]
                ),
            ]
            bare = Doc(
                doc.vocab, [token.text for token in doc], [bool(token.whitespace_) for token in doc]
            )
            docs[number] = bare.from_array(kept, cast(Any, doc.to_array(kept)))
    return ReadText(corpus, docs, words)


def _restyled(words: list[Word], style: str, draw: random.Random) -> list[Word]:
    if style in ("query", "remark", "headline"):
        words = _clipped(words, draw, style)
    texts = [word.text for word in words]
    if style in ("lower", "query"):
        texts = list(map(str.lower, texts))
    elif style == "capitals":
        texts = list(map(str.upper, texts))
    elif style == "headline":
        texts = [text if text in MINOR or not text.islower() else text.title() for text in texts]
    if style in ("remark", "headline") and texts:
        texts[0] = texts[0][0].upper() + texts[0][1:]
    restyled = [word._replace(text=text) for word, text in zip(words, texts, strict=True)]
    return [*restyled, Word(".", "", PUNCTUATION, "")] if style == "remark" else restyled


def _clipped(words: list[Word], draw: random.Random, style: str) -> list[Word]:
    """A few words from a labelled one on, with no articles: "book flight to Lisbon"."""
    starts = [place for place, word in enumerate(words) if word.label]
    if style == "remark":  # A singular common noun cannot open a sentence by itself.
        starts = [
            n for n in starts if words[n].tag != NOUN or words[n].text.lower() != words[n].lemma
        ]
    if not starts:
        return []
    rest = takewhile(lambda word: word.tag != PUNCTUATION, words[draw.choice(starts) :])
    kept = [word for word in rest if word.text.lower() not in _ARTICLES][: draw.randint(2, 7)]
    while kept and not kept[-1].label:
        kept.pop()
    if style == "query" and kept and kept[0].tag == VERB and kept[0].lemma:
        kept[0] = kept[0]._replace(text=kept[0].lemma.replace("_", " "))
    return kept


def _marred(word: Word, draw: random.Random) -> Word:
    chance = draw.random()
    if word.text.isupper():  # Today it is "US" and no longer "U.S."
        return word._replace(text=word.text.replace(".", ""))
    if not word.text.isalpha() or chance > GLUED_WORDS + SHOUTED_WORDS:
        return word
    return word._replace(text=word.text.upper() if chance > GLUED_WORDS else f"{word.text}!--1")
