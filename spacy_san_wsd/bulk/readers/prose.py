"""Text, HTML and Markdown. A file is one record, whose text is what a person would read."""

import re
from collections.abc import Collection, Iterator, Mapping

from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from spacy_san_wsd.bulk.readers.source import Source
from spacy_san_wsd.bulk.records import Record

MAX_MARKDOWN_CHARACTERS = 2_000_000  # Its parser needs many times the file's size in memory.
MAX_DEPTH = 10_000  # Of HTML. The parser searches all the open elements for each end tag.

_SLICE = 1 << 16
_UNSEEN = {
    *("audio", "canvas", "datalist", "desc", "iframe", "metadata", "noembed", "noframes"),
    *("noscript", "rp", "script", "style", "template", "title", "video", "xml"),
}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "button", "caption", "center", "dd"),
    *("details", "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "legend", "li", "main", "menu"),
    *("nav", "ol", "option", "p", "pre", "search", "section", "summary", "table", "td", "text"),
    *("textarea", "th", "tr", "ul"),
}
_GAPS = {"br": "\n", "img": " ", "input": " "}  # Each stands between two words.
_HIDING_STYLE = re.compile(r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")


def read_text(source: Source) -> Iterator[Record]:
    yield Record(source.name, source.read())


def read_html(source: Source) -> Iterator[Record]:
    yield Record(source.name, _visible_text(source, source.read(), _UNSEEN))


def read_markdown(source: Source) -> Iterator[Record]:
    markdown = source.read(MAX_MARKDOWN_CHARACTERS + 1)
    if len(markdown) > MAX_MARKDOWN_CHARACTERS:
        raise source.error(
            f"Markdown may have at most {MAX_MARKDOWN_CHARACTERS:,} characters. "
            "Split the file, or give --input-format text."
        )
    # This preset has GitHub's tables, and allows deeper lists than the default.
    parser = MarkdownIt("js-default", {"html": True}).use(front_matter_plugin)
    html = parser.render(markdown)
    yield Record(source.name, _visible_text(source, html, {*_UNSEEN, "code", "pre"}))


def _visible_text(source: Source, html: str, unseen: Collection[str]) -> str:
    """A blank line parts the blocks, so that a heading or a cell ends its sentence."""
    collector = _TextCollector(unseen)
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    for start in range(0, len(html) + 1, _SLICE):
        parser.feed(html[start : start + _SLICE].encode(errors="replace"))
        if collector.depth > MAX_DEPTH:
            raise source.error(f"elements may nest at most {MAX_DEPTH:,} deep. Close their tags.")
    return parser.close()


class _TextCollector:
    """lxml calls these as it parses, so no tree is built."""

    def __init__(self, unseen: Collection[str]) -> None:
        self.depth = 0
        self._unseen = unseen
        self._blocks: list[str] = []
        self._pieces: list[str] = []
        self._hidden_depth = 0
        self._pre_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if (
            self._hidden_depth
            or tag in self._unseen
            or "hidden" in attributes
            or _HIDING_STYLE.search(attributes.get("style", ""))
        ):
            self._hidden_depth += 1
            return
        self._pre_depth += tag == "pre"
        if tag in _BLOCKS:
            self._end_block()
        elif tag in _GAPS:
            self._pieces.append(_GAPS[tag])
        elif tag == "sup" and self._pieces and self._pieces[-1][-1:].isalpha():
            self._pieces.append(" ")  # A note's number is no part of a word, unlike "th" in 19th.

    def end(self, tag: str) -> None:
        self.depth -= 1
        if self._hidden_depth:
            self._hidden_depth -= 1
            return
        self._pre_depth -= tag == "pre"
        if tag in _BLOCKS:
            self._end_block()

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            text = text.replace("\N{SOFT HYPHEN}", "")
            self._pieces.append(text if self._pre_depth else _WHITE_SPACE.sub(" ", text))

    def close(self) -> str:
        self._end_block()
        return "\n\n".join(self._blocks)

    def _end_block(self) -> None:
        lines = "".join(self._pieces).strip().split("\n")
        if block := "\n".join(_WHITE_SPACE.sub(" ", line).strip() for line in lines):
            self._blocks.append(block)
        self._pieces.clear()
