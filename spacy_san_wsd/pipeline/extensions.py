"""The `token._` and `span._` attributes."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from spacy.tokens import Span, Token

from spacy_san_wsd.errors import MissingDataError, SettingError
from spacy_san_wsd.pipeline.corrections import set_sense
from spacy_san_wsd.pipeline.meanings import likeliest_group
from spacy_san_wsd.pipeline.stored import SPANS_KEY, span_at, store, stored
from spacy_san_wsd.pipeline.synset import Synset, supersense_of, synset_of


def _get_sense(token: Token) -> str:
    return stored(token, "sense", "")


def _get_candidates(token: Token) -> list[tuple[str, float]]:
    # Serialising a doc turns the pairs into lists.
    return [(sense, score) for sense, score in stored(token, "sense_candidates", ())]


def _set_candidates(token: Token, candidates: Iterable[tuple[str, float]]) -> None:
    store(token, "sense_candidates", tuple(candidates))


def _get_word_sense(token: Token) -> str:
    return stored(token, "word_sense", token._.sense)


def _set_word_sense(token: Token, sense: str) -> None:
    store(token, "word_sense", sense)


def _synset(sense: str, identity: str) -> Synset | None:
    return synset_of(_checked(identity, sense), sense) if sense else None


def _checked(identity: str, sense: str) -> str:
    if not identity:
        raise MissingDataError(
            f"The doc does not say which thesaurus {sense!r} belongs to. "
            "Keep `sense_thesaurus` beside `sense` when you export or set senses."
        )
    return identity


def coarse_of(token: Token) -> tuple[str, float]:
    """The likeliest group of senses, and its score."""
    if not (sense := stored(token, "sense", "")):
        return "", 0.0
    candidates = stored(token, "sense_candidates", ()) or [(sense, token._.sense_score)]
    return likeliest_group(_checked(stored(token, "sense_thesaurus", ""), sense), candidates)


def _get_coarse_sense(token: Token) -> str:
    return coarse_of(token)[0]


def _get_coarse_score(token: Token) -> float:
    return coarse_of(token)[1]


def _get_synset(token: Token) -> Synset | None:
    return _synset(token._.sense, token._.sense_thesaurus)


class SpanSense(NamedTuple):
    sense: str = ""
    score: float = 0.0
    thesaurus: str = ""


def sense_of(span: Span) -> SpanSense:
    """The sense of exactly this span: an expression's, or a word's own."""
    if not len(span):
        return SpanSense()
    first, ours = span[0], span_at(span.doc, span.start)
    if ours is None and first._.sense:  # The user may have reordered the spans.
        spans = span.doc.spans.get(SPANS_KEY, ())
        ours = next((each for each in spans if each.start == span.start), None)
    if ours is not None and (ours.start, ours.end) == (span.start, span.end):
        return SpanSense(ours.label_, first._.sense_score, first._.sense_thesaurus)
    if len(span) > 1 or not first._.word_sense:
        return SpanSense()
    score, identity = (
        stored(first, f"word_{name}", first._.get(name))
        for name in ("sense_score", "sense_thesaurus")
    )
    return SpanSense(first._.word_sense, score, identity)


def _get_span_sense(span: Span) -> str:
    return sense_of(span).sense


def _get_span_score(span: Span) -> float:
    return sense_of(span).score


def _get_span_synset(span: Span) -> Synset | None:
    sense, _, identity = sense_of(span)
    return _synset(sense, identity)


def _get_span_supersense(span: Span) -> str:
    sense, _, identity = sense_of(span)
    return supersense_of(identity, sense) if sense else ""


_DEFINITIONS: dict[Any, dict[str, dict[str, Any]]] = {
    Token: {
        "sense": {"getter": _get_sense, "setter": set_sense},
        "sense_score": {"default": 0.0},
        "sense_candidates": {"getter": _get_candidates, "setter": _set_candidates},
        "sense_thesaurus": {"default": ""},
        "supersense": {"default": ""},
        "synset": {"getter": _get_synset},
        "word_sense": {"getter": _get_word_sense, "setter": _set_word_sense},
        "coarse_sense": {"getter": _get_coarse_sense},
        "coarse_score": {"getter": _get_coarse_score},
    },
    Span: {
        "sense": {"getter": _get_span_sense},
        "sense_score": {"getter": _get_span_score},
        "synset": {"getter": _get_span_synset},
        "supersense": {"getter": _get_span_supersense},
    },
}


def register_extensions() -> None:
    """Make `token._.sense` and the rest readable in a process that has no `san_wsd` component."""
    wanted = [(kind, *each) for kind, names in _DEFINITIONS.items() for each in names.items()]
    for kind, name, ours in wanted:
        same = tuple(ours.get(part) for part in ("default", "method", "getter", "setter"))
        if kind.has_extension(name) and kind.get_extension(name) != same:
            raise SettingError(
                f"Other code has already defined `{kind.__name__.lower()}._.{name}`, which san_wsd "
                "needs. Rename that extension, or first call "
                f'{kind.__name__}.remove_extension("{name}").'
            )
    for kind, name, ours in wanted:
        kind.set_extension(name, force=True, **ours)
