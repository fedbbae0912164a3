"""Files, folders and standard input as a stream of records."""

import io
import json
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import IO, Any

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_san_wsd.bulk.runner import MAX_CHARACTERS
from spacy_san_wsd.corpora.corpus import Word
from spacy_san_wsd.corpora.evaluation_xml import read_texts
from spacy_san_wsd.errors import InputError, SettingError

STDIN = Path("-")
KIND_OF_SUFFIX = {
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".spacy", ".docbin"), "docbin"),
    ".xml": "xml",
}
_BOM = "\ufeff"


@dataclass(frozen=True)
class Record:
    """One document."""

    id: Any
    text: str
    fields: dict[str, Any] = field(default_factory=dict)  # The rest of a JSON Lines record.
    doc: bytes | None = None  # A DocBin's doc, which has its own tokens.
    sentences: list[list[Word]] | None = None  # Evaluation XML's words, with lemmas and tags.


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
        return self.kind or KIND_OF_SUFFIX.get(path.suffix.lower(), otherwise)

    def records(self, files: Sequence[Path]) -> Iterator[Record]:
        readers = {"text": self._text, "jsonl": self._jsonl, "docbin": _docbin, "xml": self._xml}
        for path in files:
            name = "stdin" if path == STDIN else str(path)
            try:
                with _open(path) as stream:
                    yield from readers[self.kind_of(path)](stream, name)
            except OSError as error:
                raise InputError(f"Cannot read {name}: {error.strerror}.") from None
            except UnicodeError:
                raise self._not_text(name) from None

    def _text(self, stream: IO[bytes], name: str) -> Iterator[Record]:
        text = self._decoded(stream).read(MAX_CHARACTERS + 1).removeprefix(_BOM)
        self._check(text, name)
        if self.kind is None and name == "stdin" and text.lstrip().startswith(('{"', "<?xml")):
            raise InputError(
                "stdin looks like JSON Lines or XML. Give --input-format jsonl, xml or text."
            )
        yield Record(name, text)

    def _jsonl(self, stream: IO[bytes], name: str) -> Iterator[Record]:
        lines, text_field = self._decoded(stream), self.text_field or "text"
        for number in count(1):
            if not (line := lines.readline(MAX_CHARACTERS + 1)):
                return
            place = f"{name}, line {number}"
            self._check(line, place)
            if line := line.removeprefix(_BOM).strip():
                fields = _fields(line, text_field, place)
                text = fields.pop("text") if text_field == "text" else fields[text_field]
                yield Record(fields.pop("id", f"{name}:{number}"), text, fields)

    def _xml(self, stream: IO[bytes], name: str) -> Iterator[Record]:
        # XML declares its own encoding.
        source = stream if self.encoding is None else self._decoded(stream)
        for text_id, sentences in read_texts(source, name):
            text = " ".join(word.text for sentence in sentences for word in sentence)
            self._check(text, f"{name}, text {text_id}")
            yield Record(text_id, text, sentences=sentences)

    def _decoded(self, stream: IO[bytes]) -> IO[str]:
        return io.TextIOWrapper(stream, self.encoding or "utf-8")

    def _check(self, text: str, place: str) -> None:
        if text.count("\0") > len(text) / 3:  # UTF-16 with no byte-order mark can be valid UTF-8.
            raise self._not_text(place)
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"{place}: one record may have at most {MAX_CHARACTERS:,} characters. "
                "Split it into several files or JSON lines."
            )

    def _not_text(self, place: str) -> InputError:
        return InputError(
            f"{place} is not {self.encoding or 'UTF-8'} text. "
            "If it is text, name its encoding, as in --encoding cp1252 or --encoding utf-16."
        )


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Each folder gives way to its files, in order of name."""
    files = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"There is no file or folder {path}. Use - for standard input.")
        files += _files_in(path) if path != STDIN and path.is_dir() else [path]
    return files


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.")

    known: list[Path] = []
    others: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (Path(parent, name) for name in names if not name.startswith(".")):
            (known if file.suffix.lower() in ("", *KIND_OF_SUFFIX) else others).append(file)
    if not known:
        raise InputError(
            f"{folder} has no file that ends in {', '.join(KIND_OF_SUFFIX)}. Name each file."
        )
    if others:
        warnings.warn(
            f"Skipped {len(others)} of the files in {folder}, such as {min(others)}, for their "
            "suffix. Name a file to have it read.",
            stacklevel=1,
        )
    return sorted(known)


@contextmanager
def _open(path: Path) -> Iterator[IO[bytes]]:
    with open(os.dup(sys.stdin.fileno()) if path == STDIN else path, "rb") as stream:  # noqa: PTH123
        yield stream


def _fields(line: str, text_field: str, place: str) -> dict[str, Any]:
    try:
        fields = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{place}: not JSON ({getattr(error, 'msg', error)}). "
            "Write each record as one JSON object on one line."
        ) from None
    if not isinstance(fields, dict):
        raise InputError(f'{place}: each line must be one JSON object, such as {{"text": "..."}}.')
    if text_field not in fields:
        raise InputError(
            f"{place}: no field {text_field!r}. Set --text-field to one of {list(fields)[:20]}."
        )
    if not isinstance(fields[text_field], str):
        value = json.dumps(fields[text_field])[:40]
        raise InputError(f"{place}: {text_field!r} must be a string, not {value}.")
    return fields


def _docbin(stream: IO[bytes], name: str) -> Iterator[Record]:
    data = stream.read()
    try:
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), 1):
            yield Record(doc.user_data.get("id", f"{name}:{number}"), doc.text, doc=doc.to_bytes())
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{name} is not a whole DocBin, as `DocBin.to_disk` writes.") from None
