"""What a doc stores, and the one place that writes it."""

import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc, Span, SpanGroup, Token

SPANS_KEY = "senses"
_EXTENSION = "._."  # spaCy keeps a token's value in `user_data["._.", name, token.idx, None]`.
_NAMES = {
    *("sense", "sense_score", "sense_candidates", "sense_thesaurus", "supersense"),
    *("word_sense", "word_sense_score", "word_sense_thesaurus"),
}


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

    def __init__(
        self, doc: Doc, spans: list[Span], attrs: dict | None = None, name: str = SPANS_KEY
    ) -> None:
        super().__init__(doc, name=name, attrs=attrs or {}, spans=spans)
        self._weak_doc, self._token_count = weakref.ref(doc), len(doc)

    def _realigned(self) -> Any:
        doc = self._weak_doc()  # `len` works even once the doc is gone.
        if doc is not None and self._token_count != len(doc):
            self._token_count = len(doc)
            moved = [doc.char_span(s.start_char, s.end_char, s.label) for s in self]
            spans = [span for span in moved if span is not None]
            self._hold(doc, spans)
        return super()

    def _hold(self, doc: Any, spans: list[Span]) -> None:
        self.from_bytes(SpanGroup(doc, name=self.name, attrs=self.attrs, spans=spans).to_bytes())

    def replace(self, start: int, end: int, new: Sequence[Span]) -> None:
        """Put these in place of the spans that overlap the tokens. The spans are in text order."""
        first = bisect_right(self, start, key=attrgetter("end"))
        stop = bisect_left(self, end, key=attrgetter("start"))
        if first == len(self):
            self.extend(new)
        elif stop - first == len(new) == 1:
            self[first] = new[0]  # type: ignore[index]
        else:
            spans = list(self)
            self._hold(self._weak_doc(), [*spans[:first], *new, *spans[stop:]])

    def __len__(self) -> int:
        return self._realigned().__len__()

    def __getitem__(self, index: int) -> Span:
        return self._realigned().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        return self._realigned().__iter__()

    def to_bytes(self) -> bytes:
        return self._realigned().to_bytes()


def span_at(doc: Doc, token: int) -> Span | None:
    """The span of `doc.spans["senses"]` that holds the token."""
    spans = doc.spans.get(SPANS_KEY, ())
    place = bisect_right(spans, token, key=attrgetter("end"))
    return spans[place] if place < len(spans) and spans[place].start <= token else None


def _user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy's type stubs allow only strings as keys."""
    return doc.user_data


def stored(token: Token, name: str, default: Any) -> Any:
    return _user_data(token.doc).get((_EXTENSION, name, token.idx, None), default)


def store(token: Token, name: str, value: Any) -> None:
    _user_data(token.doc)[_EXTENSION, name, token.idx, None] = value


def erase(token: Token) -> None:
    for name in _NAMES:
        _user_data(token.doc).pop((_EXTENSION, name, token.idx, None), None)


def write_annotations(doc: Doc, annotations: Sequence[Annotation]) -> None:
    """Replace the doc's senses. Going through `token._` would cost ten times as much."""
    data = _user_data(doc)
    for key in [key for key in data if _is_ours(key)]:
        del data[key]
    _write(data, doc.to_array(IDX).tolist(), annotations)
    spans = [Span(doc, a.start, a.end, a.sense) for a in annotations if a.sense and not a.is_inside]
    doc.spans[SPANS_KEY] = SenseSpans(doc, spans)


def write_annotation(doc: Doc, annotation: Annotation) -> None:
    """For its tokens alone. The spans are left as they are."""
    _write(_user_data(doc), {i: doc[i].idx for i in annotation.tokens}, [annotation])


def _write(data: dict[Any, Any], characters: Any, annotations: Iterable[Annotation]) -> None:
    for start, _, tokens, sense, score, supersense, thesaurus, candidates, inside in annotations:
        if inside:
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


def _is_ours(key: object) -> bool:
    """Doc and span extensions of the same names are someone else's."""
    match key:
        case ("._.", name, int(), None):
            return name in _NAMES
    return False
