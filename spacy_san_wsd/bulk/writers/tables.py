"""CSV and TSV for a spreadsheet, with a row for each sense."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from spacy_san_wsd.bulk.records import Documents, Record
from spacy_san_wsd.bulk.rows import Row
from spacy_san_wsd.bulk.writers.json_records import to_json

_OTHER_FIELDS = "other_fields"
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")


def write_spreadsheet(documents: Documents[list[Row]], delimiter: str) -> Iterator[str]:
    """The header cannot wait for the last record, so the first one's fields make the columns."""
    documents = iter(documents)
    first = list(islice(documents, 1))
    columns = [name for record, _ in first for name in _fields(record)]
    yield "\ufeff"  # Without the mark, Excel does not read UTF-8.
    yield _line(["id", *Row._fields, *columns, _OTHER_FIELDS], delimiter)
    for record, parts in chain(first, documents):
        others = _fields(record)
        known = [others.pop(name, None) for name in columns]
        for row in chain.from_iterable(parts):
            yield _line([record.id, *row, *known, others or None], delimiter)


def _fields(record: Record) -> dict[str, Any]:
    """Without the text, which would be repeated for each of its words."""
    renamed = record.fields_beside((*Row._fields, _OTHER_FIELDS)).items()
    pairs = zip(record.fields, renamed, strict=True)
    return dict(field for name, field in pairs if name != record.text_field)


def _line(values: Iterable[Any], delimiter: str) -> str:
    line = io.StringIO()
    # Some spreadsheets split at every semicolon and tab that is outside quotes.
    csv.writer(line, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> Any:
    """An apostrophe in front stops a spreadsheet from running a cell as a formula."""
    if value is None or isinstance(value, int | float):
        return value
    text = value.replace("\0", "\ufffd") if isinstance(value, str) else to_json(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
