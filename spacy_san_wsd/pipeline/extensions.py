"""The `token._` and `span._` attributes, and the one place that writes them."""

import weakref
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc, Span, SpanGroup, Token

from spacy_san_wsd.errors import MissingDataError, SettingError
from spacy_san_wsd.thesaurus.synset import Synset, supersense_of, synset_of

SPANS_KEY = "senses"
_EXTENSION = "._."  # spaCy keeps a token's value in `user_data["._.", name, token.idx, None]`.


class Annotation(NamedTuple):
    """The outcome for one word or expression."""

    start: int  # Its span, in tokens.
    end: int
    tokens: tuple[int, ...]  # With a split verb's particle, and without white space.
    sense: str  # Empty if the best candidate fell below `min_score`.
    score: float
    supersense: str
    thesaurus: str  # The identity of the thesaurus that the sense belongs to.
    candidates: tuple[tuple[str, float], ...]
    is_inside: bool = False  # Whether it is the own sense of one word of an expression.


class SenseSpans(SpanGroup):
    """Spans that keep to their characters if the doc is retokenised, as spaCy's own do not.

    A span that no longer starts and ends at a token's edge is dropped.
    """

    def __init__(self, doc: Doc, spans: list[Span]) -> None:
        super().__init__(doc, name=SPANS_KEY, spans=spans)
        self._weak_doc, self._token_count = weakref.ref(doc), len(doc)

    def _realigned(self) -> Any:
        doc = self._weak_doc()  # `len` works even once the doc is gone.
        if doc is not None and self._token_count != len(doc):
            self._token_count = len(doc)
            moved = [doc.char_span(s.start_char, s.end_char, s.label) for s in self]
            spans = [span for span in moved if span is not None]
            self.from_bytes(SpanGroup(doc, name=self.name, spans=spans).to_bytes())
        return super()

    def __len__(self) -> int:
        return self._realigned().__len__()

    def __getitem__(self, index: int) -> Span:
        return self._realigned().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        return self._realigned().__iter__()

    def to_bytes(self) -> bytes:
        return self._realigned().to_bytes()


def _user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy's type stubs allow only strings as keys."""
    return doc.user_data


def _stored(token: Token, name: str, default: Any) -> Any:
    return _user_data(token.doc).get((_EXTENSION, name, token.idx, None), default)


def _store(name: str, token: Token, value: Any) -> None:
    _user_data(token.doc)[_EXTENSION, name, token.idx, None] = value


def _get_candidates(token: Token) -> list[tuple[str, float]]:
    # Serialising a doc turns the pairs into lists.
    return [(sense, score) for sense, score in _stored(token, "sense_candidates", ())]


def _set_candidates(token: Token, candidates: Iterable[tuple[str, float]]) -> None:
    _store("sense_candidates", token, tuple(candidates))


def _get_word_sense(token: Token) -> str:
    return _stored(token, "word_sense", token._.sense)


def _set_word_sense(token: Token, sense: str) -> None:
    _store("word_sense", token, sense)


def _synset(sense: str, identity: str) -> Synset | None:
    if not sense:
        return None
    if not identity:
        raise MissingDataError(
            f"The doc does not say which thesaurus {sense!r} belongs to. "
            "Keep `sense_thesaurus` beside `sense` when you export or set senses."
        )
    return synset_of(identity, sense)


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
    first, spans = span[0], span.doc.spans.get(SPANS_KEY, ())
    place = bisect_left(spans, span.start, key=attrgetter("start"))
    if place < len(spans) and (spans[place].start, spans[place].end) == (span.start, span.end):
        return SpanSense(spans[place].label_, first._.sense_score, first._.sense_thesaurus)
    if len(span) > 1 or not first._.word_sense:
        return SpanSense()
    score, identity = (
        _stored(first, f"word_{name}", first._.get(name))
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
        "sense": {"default": ""},
        "sense_score": {"default": 0.0},
        "sense_candidates": {"getter": _get_candidates, "setter": _set_candidates},
        "sense_thesaurus": {"default": ""},
        "supersense": {"default": ""},
        "synset": {"getter": _get_synset},
        "word_sense": {"getter": _get_word_sense, "setter": _set_word_sense},
    },
    Span: {
        "sense": {"getter": _get_span_sense},
        "sense_score": {"getter": _get_span_score},
        "synset": {"getter": _get_span_synset},
        "supersense": {"getter": _get_span_supersense},
    },
}
_STORED = {*_DEFINITIONS[Token], "word_sense_score", "word_sense_thesaurus"}


def register_extensions() -> None:
    """Make `token._.sense` and the rest readable in a process that has no `san_wsd` component."""
    wanted = [(kind, *each) for kind, names in _DEFINITIONS.items() for each in names.items()]
    for kind, name, ours in wanted:
        same = tuple(ours.get(part) for part in ("default", "method", "getter", "setter"))
        if kind.has_extension(name) and kind.get_extension(name) != same:
            raise SettingError(
                f"Other code has already defined `{kind.__name__.lower()}._.{name}`, which san_wsd "
                f'needs. Rename that extension, or first call {kind.__name__}.remove_extension("{name}").'
            )
    for kind, name, ours in wanted:
        kind.set_extension(name, force=True, **ours)


def write_annotations(doc: Doc, annotations: Iterable[Annotation]) -> None:
    """Replace the doc's senses. Going through `token._` would cost ten times as much."""
    data = _user_data(doc)
    for key in [key for key in data if _is_ours(key)]:
        del data[key]
    characters = doc.to_array(IDX).tolist()
    spans = []
    for (
        start,
        end,
        tokens,
        sense,
        score,
        supersense,
        thesaurus,
        candidates,
        is_inside,
    ) in annotations:
        if is_inside:
            character = characters[start]
            data[_EXTENSION, "word_sense", character, None] = sense
            data[_EXTENSION, "word_sense_score", character, None] = score
            data[_EXTENSION, "word_sense_thesaurus", character, None] = thesaurus
            continue
        for token in tokens:
            character = characters[token]
            data[_EXTENSION, "sense", character, None] = sense
            data[_EXTENSION, "sense_score", character, None] = score
            data[_EXTENSION, "sense_candidates", character, None] = candidates
            data[_EXTENSION, "sense_thesaurus", character, None] = thesaurus
            data[_EXTENSION, "supersense", character, None] = supersense
            if len(tokens) > 1:
                data.setdefault((_EXTENSION, "word_sense", character, None), "")
        if sense:
            spans.append(Span(doc, start, end, sense))
    doc.spans[SPANS_KEY] = SenseSpans(doc, spans)


def _is_ours(key: object) -> bool:
    """Doc and span extensions of the same names are someone else's."""
    match key:
        case ("._.", name, int(), None):
            return name in _STORED
    return False
