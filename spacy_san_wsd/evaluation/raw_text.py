"""A labelled corpus as users would bring it: plain text, with no tokens, lemmas or tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from spacy.language import Language

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.answers import Answer, Answers

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_QUOTES = ("``", "''", '"')
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}”]+|n't|['’](s|re|ve|ll|d|m)?", re.IGNORECASE)
_NO_SPACE_AFTER = re.compile(r"[(\[{$“]")


@dataclass(frozen=True)
class PlainText:
    text: str
    labelled: list[tuple[str, int, int]]  # Each labelled word's label, and its characters.


def answer_raw_text(nlp: Language, corpus: Corpus) -> Answers:
    """Run a pipeline that has `san_wsd` on each document. It is given the text alone.

    The answer is the sense of exactly the labelled span.
    """
    documents = list(plain_texts(corpus))
    answers = {}
    docs = nlp.pipe((document.text for document in documents), batch_size=4)
    for document, doc in zip(documents, docs, strict=True):
        for label, start, end in document.labelled:
            span = doc.char_span(start, end, alignment_mode="expand")
            if span is not None and (sense := span._.sense):
                candidates = {sense, *(key for key, _ in span[0]._.sense_candidates)}
                answers[label] = Answer(sense, span._.sense_score, tuple(candidates))
    return answers


def plain_texts(corpus: Corpus) -> Iterator[PlainText]:
    """Each document, spaced as people write. A sentence with no closing mark ends a paragraph."""
    words, labels = corpus.words.tolist(), corpus.labels.tolist()
    for first, last in pairwise(corpus.document_offsets.tolist()):
        pieces: list[str] = []
        labelled = []
        length = 0
        for start, end in pairwise(corpus.sentence_offsets[first : last + 1].tolist()):
            for (space, word), label in zip(
                _spaced(words[start:end]), labels[start:end], strict=True
            ):
                if label:
                    labelled.append((label, length + len(space), length + len(space + word)))
                pieces.append(space + word)
                length += len(pieces[-1])
            pieces.append("\n\n" if pieces[-1][-1:].isalnum() else " ")
            length += len(pieces[-1])
        yield PlainText("".join(pieces).rstrip(), labelled)


def _spaced(sentence: list[str]) -> Iterator[tuple[str, str]]:
    """Each word as it would be written, with the space before it."""
    quoting, attached = False, True
    for place, word in enumerate(sentence, 1):
        word = _BRACKETS.get(word.upper(), word)
        mark = word
        if word in _QUOTES:
            # The evaluation sets write `` at both ends of a quotation.
            quoting = not quoting and word != "''" and place < len(sentence)
            word, mark = '"', "“" if quoting else "”"
        yield "" if attached or _NO_SPACE_BEFORE.fullmatch(mark) else " ", word
        attached = _NO_SPACE_AFTER.fullmatch(mark) is not None
