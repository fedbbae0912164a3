"""Known senses: the spans whose bounds, and whose labels if they have any, must be kept."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_san_wsd.candidates.lexicon import Lexicon
from spacy_san_wsd.candidates.tokens import Tokens
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, pair_keys
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.tables import Thesaurus

KNOWN_KEY = "known_senses"
ANY_SENSE = -1


class Options(NamedTuple):
    """Readings with their logits, as columns."""

    firsts: Ints
    lasts: Ints
    is_split: Bools
    rows: Ints  # In the lexicon.
    logits: Floats
    is_known: Bools  # "No sense" is ruled out.
    senses: Ints  # The only candidate, or `ANY_SENSE`.

    @classmethod
    def joined(cls, parts: Sequence["Options"]) -> "Options":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, places: Ints | Bools) -> "Options":
        return Options._make(column[places] for column in self)


class Known(NamedTuple):
    first: int  # Its words in the batch.
    last: int
    head: int
    sense: int


def known_spans(docs: Sequence[Doc], tokens: Tokens, thesaurus: Thesaurus) -> list[Known]:
    found, bounds = [], tokens.sentence_offsets[tokens.document_offsets]
    for doc, start, end in zip(docs, bounds, bounds[1:], strict=False):
        by_bounds = {(span.start, span.end): span for span in doc.spans.get(KNOWN_KEY, ())}
        spans = [span for _, span in sorted(by_bounds.items()) if span.text.strip()]
        for one, other in pairwise(spans):
            if other.start < one.end:
                raise InputError(
                    f'In doc.spans["{KNOWN_KEY}"], {one.text!r} and {other.text!r} overlap. '
                    "A word can have only one sense, so keep one of them."
                )
        for span in spans:
            head = span.root.i if doc.has_annotation("DEP") else span.end - 1
            places = tokens.positions[start:end].searchsorted([span.start, span.end, head])
            first, stop, head = (start + places).tolist()
            sense = _sense(thesaurus, span.label_, span.text)
            found.append(Known(first, stop - 1, min(head, stop - 1), sense))
    return found


def _sense(thesaurus: Thesaurus, key: str, text: str) -> int:
    if not key:
        return ANY_SENSE
    if not (senses := thesaurus.senses_with(key)):
        raise InputError(
            f'In doc.spans["{KNOWN_KEY}"], {text!r} has the label {key!r}, which is no sense of '
            f"{thesaurus.name}. Give a key as `wsd.senses` lists them, or no label."
        )
    lemmas, entry = thesaurus.entries.lemmas, thesaurus.senses.entry
    return max(senses, key=lambda sense: normalise(text).startswith(lemmas[int(entry[sense])]))


def within_sentences(known: Sequence[Known], tokens: Tokens) -> None:
    """No sentence may start inside a known span."""
    is_inside = np.zeros(len(tokens) + 1, bool)
    for span in known:
        is_inside[span.first + 1 : span.last + 1] = True
    if is_inside[tokens.sentence_offsets].any():
        documents = tokens.sentence_offsets[tokens.document_offsets]
        tokens.sentence_offsets = tokens.sentence_offsets[~is_inside[tokens.sentence_offsets]]
        tokens.document_offsets = tokens.sentence_offsets.searchsorted(documents)
        del tokens.sentences


def with_known(options: Options, known: Sequence[Known], lexicon: Lexicon, size: int) -> Options:
    """Each span takes the place of the expressions that touch it. Its words keep their own senses.

    With no label, it has the readings of the entry that it spells, or else of its head word.
    If there are none, no word in it gets a sense.
    """
    keys = pair_keys(options.firsts, options.lasts)
    order = np.argsort(keys, kind="stable")
    options, keys = options.take(order), keys[order]

    def between(first: int, least: int, most: int) -> Options:
        wanted = pair_keys(np.array([first, first]), np.array([least, most + 1]))
        return options.take(np.arange(*keys.searchsorted(wanted)))

    is_taken, is_replaced = np.zeros((2, size), bool)
    for span in known:
        is_taken[span.first : span.last + 1] = True
        is_replaced[span.first] = span.first == span.last
    added = []
    for first, last, head, sense in known:
        if sense == ANY_SENSE:
            own = between(first, last, last)
            own = own.take(~own.is_split) if (~own.is_split).any() else between(head, head, head)
            rows, logits, is_split = own.rows, own.logits, False
            is_replaced[first : last + 1] |= len(rows) == 0
        else:
            rows, logits = lexicon.sense_readings[[sense]], np.zeros(1)
            # A split verb's span is the verb alone, and its particle follows it.
            runs = between(first, last + 1, size)
            particles = runs.lasts[runs.is_split & (runs.rows == rows) & ~is_taken[runs.lasts]]
            if is_split := first == last and len(particles) > 0:
                last = particles[0]
                is_taken[last], is_replaced[first] = True, False
        columns = (first, last, is_split, rows, logits, True, sense)
        added.append(Options(*np.broadcast_arrays(*columns)))
    taken = np.append(0, is_taken.cumsum())
    touches = np.where(
        options.is_split,
        is_taken[options.firsts] | is_taken[options.lasts],
        taken[options.lasts + 1] > taken[options.firsts],
    )
    is_dropped = np.where(options.lasts > options.firsts, touches, is_replaced[options.firsts])
    return Options.joined([options.take(~is_dropped), *added])
