"""An open input: unpacked, decoded, and never read far past the limit on one record."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import filetype
import webencodings

from spacy_san_wsd.bulk.runner import MAX_CHARACTERS
from spacy_san_wsd.bulk.suffixes import is_gzip
from spacy_san_wsd.errors import InputError

STDIN = Path("-")
MAX_LINES = 2_000_000  # In one row or CoNLL-U document, with the blank lines before it.
_START_BYTES = 1 << 16
_CONTROL_CODES = set(map(chr, range(9)))
_PRINTABLE_FORMATS = ("pdf", "rtf")  # They can be all ASCII, and still are not prose.


class Source:
    def __init__(
        self, stream: io.BufferedReader, name: str, encoding: str | None, text_field: str | None
    ) -> None:
        self.stream = stream
        self.name = name
        self.text_field = text_field or "text"
        self.named_encoding = encoding
        self._first_bytes = stream.peek()
        # UTF-8, unless a byte-order mark says otherwise.
        self.encoding = encoding or webencodings.decode(self._first_bytes, "utf-8")[1].name
        # A look ahead, for choosing how to read.
        start = self._first_bytes.decode(self.encoding, "replace")
        self.start = start.removeprefix("\ufeff")
        self._mark_length = len(start) - len(self.start)
        self.line_number = 0
        self._record_size = self._lines_before_record = 0

    def read(self, size: int = -1) -> str:
        text = self._text.read(MAX_CHARACTERS + 1 if size < 0 else size)
        self._count(text)
        return text

    def read_bytes(self, size: int) -> bytes:
        data = self.stream.read(size)
        self._count(data)
        return data

    def lines(self) -> Iterator[str]:
        while line := self._text.readline(MAX_CHARACTERS + 1):
            self.line_number += 1
            self._count(line)
            if self.line_number - self._lines_before_record > MAX_LINES:
                raise self.error(f"one record may have at most {MAX_LINES:,} lines. Split it.")
            yield line.removeprefix("\ufeff")  # Files joined end to end have a mark each.

    def end_record(self) -> None:
        self._record_size, self._lines_before_record = 0, self.line_number

    def error(self, message: str, line: int | None = None) -> InputError:
        line = line or self.line_number
        return InputError(f"{self.name}{f', line {line}' if line else ''}: {message}")

    def check_not_binary(self) -> None:
        # A signature alone proves little: "BMW" starts as a bitmap does.
        kind = filetype.guess(self._first_bytes)
        if kind and (kind.extension in _PRINTABLE_FORMATS or "\0" in self.start):
            what = f"a {kind.extension.upper()} file"
        elif len(_CONTROL_CODES.intersection(self.start)) > 2:
            what = f"a binary {Path(self.name).suffix}".rstrip() + " file"
        else:
            return
        raise InputError(
            f"{self.name} is {what}, which `annotate` does not read. "
            "Unpack it, or export it as text, CSV or JSON Lines."
        )

    def not_text(self) -> InputError:
        return InputError(
            f"{self.name} is not {self.encoding.upper()} text. "
            "If it is text, name its encoding, as in --encoding cp1252 or --encoding utf-16."
        )

    @cached_property
    def _text(self) -> IO[str]:
        # UTF-16 with no byte-order mark can be valid UTF-8.
        if self.start.count("\0") > len(self.start) / 3:
            raise self.not_text()
        text = io.TextIOWrapper(self.stream, self.encoding)
        text.read(self._mark_length)
        return text

    def _count(self, data: str | bytes) -> None:
        self._record_size += len(data)
        if self._record_size > MAX_CHARACTERS:
            raise self.error(
                f"one record may have at most {MAX_CHARACTERS:,} characters. "
                "Split it into several files or records."
            )


@contextmanager
def open_source(path: Path, encoding: str | None, text_field: str | None) -> Iterator[Source]:
    """Whatever goes wrong with the bytes while it is open becomes an `InputError`."""
    name = "stdin" if path == STDIN else str(path)
    try:
        with ExitStack() as stack:
            file = os.dup(sys.stdin.fileno()) if path == STDIN else path
            stream: Any = stack.enter_context(open(file, "rb", _START_BYTES))  # noqa: PTH123
            if is_gzip(path):
                stream = io.BufferedReader(stack.enter_context(gzip.open(stream)), _START_BYTES)
            source = Source(stream, name, encoding, text_field)
            try:
                yield source
            except UnicodeError:
                raise source.not_text() from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is not a whole gzip file ({error}).") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
