"""One self-contained page: the text with its senses marked, and a chosen word's candidates."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from spacy.tokens import Doc, Token

from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.pipeline.explanation import Explanation
from spacy_san_wsd.pipeline.extensions import SPANS_KEY, register_extensions
from spacy_san_wsd.thesaurus.synset import describe
from spacy_san_wsd.viewer.drawing import draw

_templates = Environment(
    loader=PackageLoader(__package__, "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Page(str):
    """HTML, which Jupyter shows as the page that it is."""

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="Word senses" sandbox="allow-scripts" srcdoc="{escape(self)}" '
            'style="width: 100%; height: 30rem; border: 0"></iframe>'
        )


class Mark(NamedTuple):
    before: str  # The text since the last mark.
    text: str
    pos: str
    data: dict[str, Any]
    chosen: bool


def render(docs: Doc | Iterable[Doc], explanation: Explanation | None = None) -> Page:
    """A page for one doc or several. With a token's explanation, it draws that token's network."""
    register_extensions()
    listed = [docs] if isinstance(docs, Doc) else list(docs)
    if not all(isinstance(doc, Doc) for doc in listed):
        raise InputError("`render` takes a Doc or a list of them, as in render(nlp(text)).")
    if any(SPANS_KEY not in doc.spans and not any(t._.sense for t in doc) for doc in listed):
        raise InputError('This doc has no senses. Call nlp.add_pipe("san_wsd") before nlp(text).')
    start, end = frame()
    if explanation is None:
        body = [piece for doc in listed for piece in article([doc])]
    else:
        body = [*article(listed, chosen=explanation.tokens[0])]
        body.append(_render("explanation.html", explanation=explanation, network=draw(explanation)))
    return Page("".join([start, *body, end]))


@cache
def frame() -> tuple[str, str]:
    """What comes before the articles, and what comes after."""
    style, script = (
        files(__package__).joinpath("templates", name).read_text("utf-8")
        for name in ("page.css", "page.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _render("page.html", style=style, script=script, digest=digest)
    start, end_of_main, end = page.partition("</main>")
    return start, end_of_main + end


def article(parts: Iterable[Doc], title: str = "", chosen: int = -1) -> Iterator[str]:
    """One document, which may come in several parts."""
    yield "<article>" + (f"<h2>{escape(title)}</h2>" if title else "") + '<p class="text">'
    for doc in parts:
        marks, definitions, position, text = [], {}, 0, doc.text
        for first, last in _marked(doc):
            candidates = first._.sense_candidates or [(first._.sense, first._.sense_score)]
            for sense, _ in candidates:
                if sense not in definitions:
                    definitions[sense] = _definition(first, sense)
            data = {
                "supersense": first._.supersense,
                "candidates": [(sense, round(score, 3)) for sense, score in candidates],
            }
            end = last.idx + len(last)
            pos, is_chosen = first._.supersense.partition(".")[0], first.i <= chosen <= last.i
            marks.append(
                Mark(text[position : first.idx], text[first.idx : end], pos, data, is_chosen)
            )
            position = end
        yield _render("text.html", marks=marks, rest=text[position:], definitions=definitions)
    yield "</p></article>\n"


def _marked(doc: Doc) -> Iterator[tuple[Token, Token]]:
    """The first and last token of each expression. A split verb's particle is marked by itself."""
    ends = {span.start: span.end for span in doc.spans.get(SPANS_KEY, ())}
    place = 0
    while place < len(doc):
        end = ends.get(place, place + 1)
        if doc[place]._.sense:
            yield doc[place], doc[end - 1]
        place = end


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
