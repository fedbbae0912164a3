"""Teaching a pipeline from labelled texts, with its accuracy before and after on some of them."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from spacy.language import Language
from spacy.pipeline import Sentencizer

from spacy_san_wsd.bulk.labels import LabelledText
from spacy_san_wsd.bulk.runner import Runner
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.evaluation.scores import Rate, rate
from spacy_san_wsd.pipeline.annotator import check_can_learn
from spacy_san_wsd.pipeline.teaching import Label, UsageReader, labels_of

HELD_OUT_EVERY = 5
MOST_HELD_OUT = 200_000  # Characters. More would cost time and say little more.


class Outcome(NamedTuple):
    labels: int  # All that were learnt from.
    held_out: int  # Documents.
    words: int  # The labelled words in those.
    before: Rate
    after: Rate


def teach(runner: Runner, texts: Sequence[LabelledText]) -> Outcome:
    """The component ends up taught from all the texts, including those that were held out."""
    wsd = runner.component
    check_can_learn(wsd.method)
    reader = UsageReader(wsd.thesaurus, wsd.load().finder.forms)
    labels = [list(_labels(runner.nlp, reader, text)) for text in texts]
    if not any(labels):
        raise InputError(
            'No word has a sense. A DocBin needs them in doc.spans["senses"], and JSON Lines in '
            "`senses`, as `san-wsd annotate` writes them."
        )
    fitting = set(reader.fitting(chain.from_iterable(labels)))
    labels = [[pair for pair in own if pair[1] in fitting] for own in labels]
    held = _held_out([text for text, own in zip(texts, labels, strict=True) if own])
    tests = [text for text in texts if text.text in held]
    before = after = accuracy(runner, tests)
    if tests:
        rest = (own for text, own in zip(texts, labels, strict=True) if text.text not in held)
        wsd.learn(chain.from_iterable(rest))
        after = accuracy(runner, tests)
    wsd.learn(chain.from_iterable(labels))
    rates = (rate(sum(each), len(each)) for each in (before, after))
    return Outcome(sum(map(len, labels)), len(tests), len(before), *rates)


def accuracy(runner: Runner, texts: Sequence[LabelledText]) -> list[bool]:
    """For each labelled word, whether it gets a right sense from the plain text."""
    results = []
    for text, parts in zip(texts, runner.annotate(each.text for each in texts), strict=True):
        gold = defaultdict(set)
        for start, end, key in text.marks:
            gold[start, end].add(key)
        answers = {}
        for offset, doc in parts:
            size = len(doc.text)
            for start, end in (each for each in gold if offset <= each[0] < offset + size):
                span = doc.char_span(start - offset, end - offset, alignment_mode="expand")
                answers[start, end] = "" if span is None else span._.sense
        results += [answers.get(bounds) in keys for bounds, keys in gold.items()]
    return results


def _held_out(texts: Sequence[LabelledText]) -> set[str]:
    """By their text, so that a copy is never on both sides, and the same on every run."""
    distinct = sorted({each.text for each in texts}, key=_checksum)
    held, size = set[str](), 0
    for text in distinct[: (len(distinct) + HELD_OUT_EVERY - 2) // HELD_OUT_EVERY]:
        if size < MOST_HELD_OUT:
            held.add(text)
            size += len(text)
    return held


def _checksum(text: str) -> tuple[int, str]:
    return zlib.crc32(text.encode(errors="replace")), text


def _labels(nlp: Language, reader: UsageReader, text: LabelledText) -> Iterator[tuple[str, Label]]:
    if not text.marks:
        return
    doc = Sentencizer()(nlp.tokenizer(text.text))
    spans = (doc.char_span(*mark, alignment_mode="expand") for mark in text.marks)
    for label in labels_of(span for span in spans if span is not None and len(span)):
        if text.is_typed and (misfit := reader.misfit(label.key, label.word, text.place)):
            raise InputError(f"{text.place}: {misfit}")
        yield text.place, label
