"""One self-contained page: the text with its senses marked, and a chosen word's candidates."""

import base64
import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from spacy.tokens import Doc, Token

from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.pipeline import wording
from spacy_san_wsd.pipeline.explanation import Explanation
from spacy_san_wsd.pipeline.extensions import SPANS_KEY, register_extensions
from spacy_san_wsd.pipeline.synset import describe
from spacy_san_wsd.viewer.wrapping import soft_breaks

_templates = Environment(
    loader=PackageLoader(__package__, "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(
    {f.__name__: f for f in (wording.meaning, wording.part_label, wording.percent, wording.signed)}
)


class Page(str):
    """HTML, which Jupyter shows as the page that it is."""

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="Word senses" sandbox="allow-scripts" srcdoc="{escape(self)}" '
            'style="width: 100%; height: 30rem; border: 0"></iframe>'
        )


class Unit(NamedTuple):
    """Adjacent tokens that are marked as one."""

    start: int
    end: int
    verb: int | None = None  # For both halves of a split verb, where the verb is.


class Mark(NamedTuple):
    before: list[str]  # The text since the last mark. Each list is cut at its soft line breaks.
    text: list[str]
    pos: str
    data: dict[str, Any] | None  # None for an explained word that has no sense.
    is_explained: bool


def render(docs: Doc | Iterable[Doc], explanation: Explanation | None = None) -> Page:
    """A page for one doc or several. A token's explanation goes above the doc that it is about."""
    register_extensions()
    listed = [docs] if isinstance(docs, Doc) else list(docs)
    if not all(isinstance(doc, Doc) for doc in listed):
        raise InputError("`render` takes a Doc or a list of them, as in render(nlp(text)).")
    if any(SPANS_KEY not in doc.spans and not any(t._.sense for t in doc) for doc in listed):
        raise InputError('This doc has no senses. Call nlp.add_pipe("san_wsd") before nlp(text).')
    if explanation is None:
        start, end = frame()
        body = [piece for doc in listed for piece in article([doc])]
    else:
        start, end = frame(f"“{explanation.text}” explained")
        body = [_render("explanation.html", explanation=explanation)]
        about = next((doc for doc in listed if _is_about(explanation, doc)), None)
        for doc in listed:
            title = "The whole text" * (len(listed) == 1)
            body += article([doc], title, explanation.tokens if doc is about else ())
    return Page("".join([start, *body, end]))


def frame(title: str = "Word senses") -> tuple[str, str]:
    """What comes before the articles, and what comes after."""
    start, end_of_main, end = _render("page.html", title=title, **_assets()).partition("</main>")
    return start, end_of_main + end


@cache
def _assets() -> dict[str, str]:
    style, script = (
        files(__package__).joinpath("templates", name).read_text("utf-8")
        for name in ("page.css", "page.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"style": style, "script": script, "digest": digest}


def article(
    parts: Iterable[Doc], title: str = "", explained: tuple[int, ...] = ()
) -> Iterator[str]:
    """One document, which may come in several parts."""
    yield "<article>" + (f"<h2>{escape(title)}</h2>" if title else "") + '<p class="text">'
    yield from (_marked_text(doc, explained) for doc in parts)
    yield "</p></article>\n"


def _is_about(explanation: Explanation, doc: Doc) -> bool:
    words = "".join(doc[i].text for i in explanation.tokens if i < len(doc))
    return "".join(words.split()) == "".join(explanation.text.split())


def _marked_text(doc: Doc, explained: tuple[int, ...]) -> str:
    text, definitions = doc.text, {}
    breaks = list(soft_breaks(text))

    def lines(start: int, end: int) -> list[str]:
        inside = breaks[bisect_left(breaks, start) : bisect_left(breaks, end)]
        return [text[a + 1 : b] for a, b in pairwise([start - 1, *inside, end])]

    units, marks, position = _units(doc, explained), [], 0
    whole: dict[int | None, list[str]] = {}
    for unit in units:
        whole.setdefault(unit.verb, []).append(doc[unit.start : unit.end].text)
    for unit in units:
        span, first, data = doc[unit.start : unit.end], doc[unit.start], None
        if first._.sense:
            candidates = first._.sense_candidates or [(first._.sense, first._.sense_score)]
            for sense, _ in candidates:
                if sense not in definitions:
                    definitions[sense] = _definition(first, sense)
            data = {
                "supersense": first._.supersense,
                "candidates": [(sense, wording.percent(score)) for sense, score in candidates],
            }
            if unit.verb is not None:
                data |= {"verb": unit.verb, "whole": " ".join(whole[unit.verb])}
        before, own = lines(position, span.start_char), lines(span.start_char, span.end_char)
        pos = first._.supersense.partition(".")[0]
        marks.append(
            Mark(before, own, pos, data, any(unit.start <= i < unit.end for i in explained))
        )
        position = span.end_char
    return _render(
        "text.html", marks=marks, rest=lines(position, len(text)), definitions=definitions
    )


def _units(doc: Doc, explained: tuple[int, ...]) -> list[Unit]:
    """A split verb's span covers only the verb. Its particle has the same sense, and no span."""
    ends = {span.start: span.end for span in doc.spans.get(SPANS_KEY, ())}
    units: list[Unit] = []
    latest: dict[str, int] = {}  # The last unit with each sense that had a span.
    place = 0
    while place < len(doc):
        unit, sense = Unit(place, ends.get(place, place + 1)), doc[place]._.sense
        if place in ends:
            latest[sense] = len(units)
        elif sense in latest:
            verb = units[index := latest.pop(sense)]
            units[index], unit = verb._replace(verb=verb.start), unit._replace(verb=verb.start)
        if sense or place in explained:
            units.append(unit)
        place = unit.end
    return units


def _definition(token: Token, sense: str) -> str:
    try:
        return describe(token._.sense_thesaurus, sense)[1]
    except MissingDataError:
        if sense == token._.sense:
            raise
        # A token that got a built-in sense records only the built-in thesaurus.
        return "one of your own senses"


def _render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)
