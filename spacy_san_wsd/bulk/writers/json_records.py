"""JSON Lines, and the same objects as one JSON array."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_san_wsd.bulk.records import Documents, Record
from spacy_san_wsd.bulk.rows import Row

_SLICE = 1 << 20


def write_jsonl(documents: Documents[list[Row]]) -> Iterator[str]:
    for record, parts in documents:
        yield from _object(record, parts)
        yield "\n"


def write_json(documents: Documents[list[Row]]) -> Iterator[str]:
    yield "["
    for number, (record, parts) in enumerate(documents):
        yield ",\n" if number else "\n"
        yield from _object(record, parts)
    yield "\n]\n"


def _object(record: Record, parts: Iterable[list[Row]]) -> Iterator[str]:
    """A little at a time, so that a book is never copied and its rows are never all in memory."""
    yield f'{{"id": {to_json(record.id)}, "text": '
    if record.is_null:
        yield "null"
    else:
        yield '"'
        for start in range(0, len(record.text), _SLICE):
            yield to_json(record.text[start : start + _SLICE])[1:-1]
        yield '"'
    fields = to_json(record.fields_beside(("text", "senses")))[1:-1]
    yield f', {fields}, "senses": [' if fields else ', "senses": ['
    for number, rows in enumerate(filter(None, parts)):
        yield (", " if number else "") + to_json([row._asdict() for row in rows])[1:-1]
    yield "]}"


def to_json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    for line_break in "\x85\u2028\u2029":  # JSON allows them, but readers split lines at them.
        text = text.replace(line_break, f"\\u{ord(line_break):04x}")
    return text
