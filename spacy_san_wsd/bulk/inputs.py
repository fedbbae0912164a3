"""Files and standard input as a stream of records, each by the reader for its format."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy_san_wsd.bulk.readers.conllu import read_conllu
from spacy_san_wsd.bulk.readers.docbin import read_docbin
from spacy_san_wsd.bulk.readers.evaluation_xml import read_xml
from spacy_san_wsd.bulk.readers.json_records import read_json
from spacy_san_wsd.bulk.readers.prose import read_html, read_markdown, read_text
from spacy_san_wsd.bulk.readers.source import Source, open_source
from spacy_san_wsd.bulk.readers.tables import read_table
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.bulk.suffixes import SHARED_SUFFIXES, format_suffix
from spacy_san_wsd.errors import InputError, SettingError

READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    "text": read_text,
    "markdown": read_markdown,
    "html": read_html,
    "csv": read_table,
    "tsv": read_table,
    "jsonl": read_json,
    "json": read_json,
    "conllu": read_conllu,
    "docbin": read_docbin,
    "xml": read_xml,
}
KIND_OF_SUFFIX = {
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **SHARED_SUFFIXES,
    ".xhtml": "html",
    ".xml": "xml",
}
# How other formats start, and prose does not.
_OPENINGS = {
    "jsonl": r'(\[\s*)?\{\s*"',
    "html": r"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|div|p|h1)[\s>]",
    "xml": r"<\?xml|<(corpus|svg|rss|tei)[\s>]|<[\w:]+\s+xmlns",
    "conllu": r"# (newdoc|sent_id =|text =)|1(\t[^\t\r\n]+){9}[\r\n]",
    "csv": r'(?=.*[,;\t])([^\r\n]*[,;\t])?"?text"?([,;\t](?! )|[\r\n])',
}


@dataclass(frozen=True)
class Reader:
    kind: str | None = None  # Without one, each file's suffix decides.
    text_field: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError:
            raise SettingError(
                f"--encoding {self.encoding} is unknown. Try utf-8, utf-16, cp1252 or latin-1."
            ) from None

    def kind_of(self, path: Path) -> str:
        otherwise = "text" if self.text_field is None else "jsonl"
        return self.kind or KIND_OF_SUFFIX.get(format_suffix(path), otherwise)

    def records(self, files: Sequence[Path]) -> Iterator[Record]:
        for path in files:
            kind = self.kind_of(path)
            with open_source(path, self.encoding, self.text_field) as source:
                if kind != "docbin":
                    source.check_not_binary()
                if kind == "text" and self.kind is None:
                    _check_is_prose(source)
                for record in READERS[kind](source):
                    yield record
                    source.end_record()


def _check_is_prose(source: Source) -> None:
    start = source.start.lstrip()[:2000]
    for kind, opening in _OPENINGS.items():
        if re.match(opening, start, re.IGNORECASE):
            raise InputError(
                f"{source.name} looks like {kind.upper()}, not prose. "
                f"Give --input-format {kind}, or --input-format text to read it as it is."
            )
