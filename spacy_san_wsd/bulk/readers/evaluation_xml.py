"""Evaluation XML. A `<text>` is a record."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from spacy_san_wsd.bulk.readers.source import Source
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.corpora.evaluation_xml import read_texts


def read_xml(source: Source) -> Iterator[Record]:
    # XML declares its own encoding.
    stream: Any = source if source.named_encoding else SimpleNamespace(read=source.read_bytes)
    has_words = False
    for text_id, sentences in read_texts(stream, source.name):
        text = " ".join(word.text for sentence in sentences for word in sentence)
        has_words = has_words or bool(text)
        yield Record(text_id, text, sentences=sentences)
    if not has_words:
        raise source.error(
            "this XML has no <wf> or <instance>, so it is not evaluation XML, the only kind that "
            "`annotate` reads. Export it as text, CSV or JSON Lines."
        )
