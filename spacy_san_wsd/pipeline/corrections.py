"""What setting `token._.sense` does: the other attributes and the spans follow it."""

from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_san_wsd.candidates.expressions import FURTHEST_PARTICLE
from spacy_san_wsd.candidates.known import KNOWN_KEY
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.pipeline.stored import (
    SPANS_KEY,
    Annotation,
    SenseSpans,
    erase,
    span_at,
    store,
    stored,
    write_annotation,
)
from spacy_san_wsd.pipeline.synset import describe, identity_with, supersense_of

# It marks spans that a user made in a doc that the component has not seen, such as a reference doc.
_BY_USER = "by_user"


def set_sense(token: Token, sense: str | None) -> None:
    """In an annotated doc the new sense also becomes a known one, which the next run keeps."""
    doc, sense = token.doc, sense or ""
    if not isinstance(sense, str):
        raise InputError(f"`token._.sense` takes a sense key as a string, not {sense!r}.")
    if sense == stored(token, "sense", "") or (sense and sense in _labels_here(token, sense)):
        store(token, "sense", sense)  # Nothing changes, as when a doc is read from JSON.
        return
    is_annotated = SPANS_KEY in doc.spans and _BY_USER not in doc.spans[SPANS_KEY].attrs
    identity = identity_with(sense, stored(token, "sense_thesaurus", "")) if sense else ""
    if sense and not identity and is_annotated:
        raise InputError(f"No thesaurus in use has the sense {sense!r}. `wsd.senses` lists keys.")
    if SPANS_KEY not in doc.spans:
        doc.spans[SPANS_KEY] = SenseSpans(doc, [], {_BY_USER: True})
    spans = _in_order(doc, SPANS_KEY)

    old_span, old_tokens = _expression_of(token)
    is_run = bool(identity) and _is_expression(identity, sense, token)
    start, end = (old_span.start, old_span.end) if is_run else (token.i, token.i + 1)
    tokens = old_tokens if is_run else [token]
    for other in old_tokens:
        if other not in tokens:
            _fall_back(other)
    if is_run and len(tokens) == 1:  # An expression may be set a word at a time.
        for side in (start - 1, end):
            if (beside := span_at(doc, side)) is not None and beside.label_ == sense:
                start, end = min(start, beside.start), max(end, beside.end)
        tokens = list(doc[start:end])
    if not is_run:
        erase(token)
    if sense:
        supersense = supersense_of(identity, sense) if identity else ""
        places = tuple(each.i for each in tokens)
        annotation = Annotation(
            start, end, places, sense, 1.0, supersense, identity, ((sense, 1.0),)
        )
        write_annotation(doc, annotation)
    new = [Span(doc, start, end, sense)] if sense else []
    freed = [each for each in old_tokens if each not in tokens and each._.sense]
    own = [Span(doc, each.i, each.i + 1, each._.sense) for each in freed]
    bounds = min(start, old_span.start), max(end, old_span.end)
    inside = [span for span in (*new, *own) if span.start < bounds[1]]
    spans.replace(*bounds, sorted(inside, key=lambda span: span.start))
    for particle in (span for span in own if span.start >= bounds[1]):
        spans.replace(particle.start, particle.end, [particle])
    if is_annotated:
        _in_order(doc, KNOWN_KEY).replace(*bounds, new)


def _labels_here(token: Token, sense: str) -> list[str]:
    """Of the span that holds the token, or of a verb before it whose particle it may be."""
    if (span := span_at(token.doc, token.i)) is not None:
        return [span.label_]
    if not sense.partition("%")[0].endswith(f"_{token.lower_}"):
        return []
    return [span.label_ for span in _spans_before(token)]


def _spans_before(token: Token) -> list[Span]:
    places = range(token.i - 1, token.i - 1 - 2 * FURTHEST_PARTICLE, -1)
    return [span for i in places if (span := span_at(token.doc, i)) is not None]


def _expression_of(token: Token) -> tuple[Span, list[Token]]:
    """The span whose sense the token has, and all its tokens, with any split particle."""
    doc, sense = token.doc, token._.sense
    span = span_at(doc, token.i)
    if span is None and sense:
        span = next((each for each in _spans_before(token) if each.label_ == sense), None)
    if span is None:
        return doc[token.i : token.i + 1], [token]
    particles = [
        each
        for each in doc[span.end : span.end + 2 * FURTHEST_PARTICLE]
        if each._.sense == span.label_ and span_at(doc, each.i) is None
    ]
    return span, [*(each for each in span if not each.is_space), *particles[:1]]


def _is_expression(identity: str, sense: str, token: Token) -> bool:
    lemmas, _ = describe(identity, sense)
    is_own = any(lemma.lower() in (token.lower_, token.lemma_.lower()) for lemma in lemmas)
    return not is_own and not all(map(str.isalnum, lemmas))


def _fall_back(token: Token) -> None:
    """A word whose expression is broken up is left with its own sense."""
    sense, score, identity = (
        stored(token, f"word_{name}", "") for name in ("sense", "sense_score", "sense_thesaurus")
    )
    erase(token)
    if sense:
        i, supersense = token.i, supersense_of(identity, sense)
        write_annotation(
            token.doc,
            Annotation(i, i + 1, (i,), sense, score, supersense, identity, ((sense, score),)),
        )


def _in_order(doc: Doc, key: str) -> SenseSpans:
    """A group that was loaded, or that the user made, is a plain one in any order."""
    group: Any = doc.spans.get(key, ())
    if not isinstance(group, SenseSpans):
        spans = sorted(group, key=lambda span: span.start)
        group = doc.spans[key] = SenseSpans(doc, spans, getattr(group, "attrs", {}), key)
    return group
