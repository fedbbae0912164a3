"""JSON Lines, and JSON that is an array of objects."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import ijson

from spacy_san_wsd.bulk.readers.source import Source
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.errors import InputError

_INDENTED_OBJECT = re.compile(r"\s*\{[ \t]*[\r\n]")


def read_json(source: Source) -> Iterator[Record]:
    """`.json` is a common name for both, so the first character decides."""
    if source.start.lstrip().startswith("["):
        return _read_values(source, "item")
    if _INDENTED_OBJECT.match(source.start):
        return _read_values(source, "")
    return _read_lines(source)


def _read_lines(source: Source) -> Iterator[Record]:
    for line in filter(None, map(str.strip, source.lines())):
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            raise source.error(
                f"not JSON ({getattr(error, 'msg', error)}). Write each record as one JSON object "
                "on one line, or name another format with --input-format."
            ) from None
        yield _record(value, source, "line", source.line_number)


def _read_values(source: Source, prefix: str) -> Iterator[Record]:
    utf8 = SimpleNamespace(read=lambda size: source.read(size).encode())
    # The C backend has no integer over 64 bits, and loses half of an emoji.
    values = ijson.get_backend("python").items(utf8, prefix, use_float=True, multiple_values=True)
    number = 0
    try:
        for number, value in enumerate(values, 1):
            yield _record(value, source, "record", number)
    except (ijson.JSONError, json.JSONDecodeError) as error:
        raise InputError(
            f"{source.name}, record {number + 1}: not JSON ({str(error)[:100]}). "
            "Look for a stray comma, a NaN or a missing end."
        ) from None


def _record(value: Any, source: Source, unit: str, number: int) -> Record:
    place, name = f"{source.name}, {unit} {number}", source.text_field
    if not isinstance(value, dict):
        raise InputError(
            f'{place}: each {unit} must be one JSON object, such as {{"text": "..."}}.'
        )
    if name not in value:
        raise InputError(
            f"{place}: no field {name!r}. Set --text-field to one of {list(value)[:20]}."
        )
    if isinstance(value[name], float) and math.isnan(value[name]):  # pandas' null.
        value[name] = None
    if not isinstance(value[name], str | None):
        raise InputError(f"{place}: {name!r} must be a string, not {json.dumps(value[name])[:40]}.")
    return replace(Record.from_fields(value, name, f"{source.name}:{number}"), place=place)
