"""CSV and TSV. A row is a record, and the header is the row that names the text's column."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from spacy_san_wsd.bulk.readers.source import Source
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.bulk.runner import MAX_CHARACTERS

# Tab comes first, so that a file of one column is not cut at its commas.
_DELIMITERS = "\t,;|"
_TOP_ROWS = 30  # The header is among these.


class _Header(NamedTuple):
    cells: list[str]
    delimiter: str
    last_line: int


def read_table(source: Source) -> Iterator[Record]:
    csv.field_size_limit(MAX_CHARACTERS)  # The default is 131,072.
    if not source.start.strip():
        return
    header = _find_header(source)
    names = _column_names(header.cells, source)
    width = _width(header.cells)
    unnamed = {name for name, cell in zip(names, header.cells, strict=True) if not cell}
    for line, cells in _rows(source, header):
        if not _width(cells) or (width > 1 and cells == header.cells):  # As in joined files.
            continue
        if len(cells) < width or _width(cells) > len(names):
            raise source.error(
                f"the header has {width} columns, and this row has {len(cells)}. Give it a cell "
                f"for each, and quote a text that has {header.delimiter!r} or a line break in it.",
                line,
            )
        fields = {
            name: cell
            for name, cell in zip(names, cells, strict=False)
            if cell or name not in unnamed
        }
        if not fields.get("id", "").strip() and source.text_field != "id":
            fields.pop("id", None)
        yield Record.from_fields(fields, source.text_field, f"{source.name}:{line}")


def _find_header(source: Source) -> _Header:
    """Of the rows that could be the header, by any delimiter, the widest with the text's column."""
    possible = [each for delimiter in _DELIMITERS for each in _possible_headers(source, delimiter)]
    possible.sort(key=lambda header: -_width(header.cells))
    for header in possible:
        if _columns_named(source.text_field, header.cells):
            return header
    columns = [cell[:40] for header in possible[:1] for cell in header.cells[:50] if cell]
    raise source.error(
        f"no column is named {source.text_field!r}. Set --text-field to one of {columns}, "
        "or if that row is not the header, make a header the first row."
    )


def _possible_headers(source: Source, delimiter: str) -> Iterator[_Header]:
    """Titles are narrower than the table. Under a row as wide, a cell "text" is only a value."""
    lines = io.StringIO(source.start.replace("\0", " "), newline=None)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    widest = 0
    for cells in islice(rows, _TOP_ROWS):
        cells = [cell.strip() for cell in cells]
        if _width(cells) > widest:
            yield _Header(cells, delimiter, rows.line_num)
        if sum(map(bool, cells)) > 1:
            widest = max(widest, _width(cells))


def _column_names(cells: list[str], source: Source) -> list[str]:
    """One for each column, all different, with the text's and the id's spelt as a record's are."""
    texts, ids = _columns_named(source.text_field, cells), _columns_named("id", cells)
    if len(texts) > 1:
        raise source.error(
            f"{len(texts)} of the columns {cells[:50]} are named {source.text_field!r}. Rename one."
        )
    known = dict.fromkeys(ids[:1], "id") | {texts[0]: source.text_field}
    names: dict[str, None] = {}
    for place, cell in enumerate(cells):
        name = known.get(place) or cell or f"column_{place + 1}"
        while name in names:
            name = f"{name}_{place + 1}"
        names[name] = None
    return list(names)


def _columns_named(name: str, cells: list[str]) -> list[int]:
    exact = [place for place, cell in enumerate(cells) if cell == name]
    folded = name.strip().casefold()
    return exact or [place for place, cell in enumerate(cells) if cell.casefold() == folded]


def _rows(source: Source, header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row under the header, with the number of its first line."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in islice(source.lines(), header.last_line, None):
            taken.append(line)
            yield line

    rows = csv.reader(lines(), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        taken.clear()
        problem = None
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            problem = error
        first = source.line_number - len(taken) + 1
        spans_lines = len(taken) > 1 and len(header.cells) > 1
        if (problem or spans_lines) and _are_unquoted_rows(taken, header):
            yield from enumerate((line.rstrip("\n").split("\t") for line in taken), first)
        elif problem:
            raise source.error(
                f"not CSV ({problem}). Close each quoted cell, and double a quote inside one.",
                first,
            )
        else:
            yield first, cells


def _are_unquoted_rows(lines: list[str], header: _Header) -> bool:
    """Spreadsheets quote TSV as they do CSV, but in most data sets a quote is part of the text."""
    tabs = len(header.cells) - 1
    return header.delimiter == "\t" and all(
        line.count("\t") == tabs for line in lines if line.strip()
    )


def _width(cells: list[str]) -> int:
    """Up to the last cell that has anything in it."""
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)
