"""The `token._` attributes, and the one place that writes them."""

import weakref
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc, Span, SpanGroup, Token

from spacy_san_wsd.errors import MissingDataError, SettingError
from spacy_san_wsd.thesaurus.synset import Synset, synset_of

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


def _get_candidates(token: Token) -> list[tuple[str, float]]:
    # Serialising a doc turns the pairs into lists.
    stored = _user_data(token.doc).get((_EXTENSION, "sense_candidates", token.idx, None), ())
    return [(sense, score) for sense, score in stored]


def _set_candidates(token: Token, candidates: Iterable[tuple[str, float]]) -> None:
    _user_data(token.doc)[_EXTENSION, "sense_candidates", token.idx, None] = tuple(candidates)


def _get_synset(token: Token) -> Synset | None:
    sense, identity = token._.sense, token._.sense_thesaurus
    if not sense:
        return None
    if not identity:
        raise MissingDataError(
            f"The doc does not say which thesaurus {sense!r} belongs to. "
            "Keep `sense_thesaurus` beside `sense` when you export or set senses."
        )
    return synset_of(identity, sense)


_DEFINITIONS: dict[str, dict[str, Any]] = {
    "sense": {"default": ""},
    "sense_score": {"default": 0.0},
    "sense_candidates": {"getter": _get_candidates, "setter": _set_candidates},
    "sense_thesaurus": {"default": ""},
    "supersense": {"default": ""},
    "synset": {"getter": _get_synset},
}


def register_extensions() -> None:
    """Make `token._.sense` and the rest readable in a process that has no `san_wsd` component."""
    for name, ours in _DEFINITIONS.items():
        same = tuple(ours.get(part) for part in ("default", "method", "getter", "setter"))
        if Token.has_extension(name) and Token.get_extension(name) != same:
            raise SettingError(
                f"Other code has already defined `token._.{name}`, which san_wsd needs. "
                f'Rename that extension, or first call Token.remove_extension("{name}").'
            )
    for name, ours in _DEFINITIONS.items():
        Token.set_extension(name, force=True, **ours)


def write_annotations(doc: Doc, annotations: Iterable[Annotation]) -> None:
    """Replace the doc's senses. Going through `token._` would cost ten times as much."""
    data = _user_data(doc)
    for key in [key for key in data if _is_ours(key)]:
        del data[key]
    characters = doc.to_array(IDX).tolist()
    spans = []
    for start, end, tokens, sense, score, supersense, thesaurus, candidates in annotations:
        for token in tokens:
            character = characters[token]
            data[_EXTENSION, "sense", character, None] = sense
            data[_EXTENSION, "sense_score", character, None] = score
            data[_EXTENSION, "sense_candidates", character, None] = candidates
            data[_EXTENSION, "sense_thesaurus", character, None] = thesaurus
            data[_EXTENSION, "supersense", character, None] = supersense
        if sense:
            spans.append(Span(doc, start, end, sense))
    doc.spans[SPANS_KEY] = SenseSpans(doc, spans)


def _is_ours(key: object) -> bool:
    """Doc and span extensions of the same names are someone else's."""
    match key:
        case ("._.", name, int(), None):
            return name in _DEFINITIONS
    return False
