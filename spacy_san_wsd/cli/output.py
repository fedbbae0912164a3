"""Where results go: standard output, or a file that is replaced only once the new one is whole."""

import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from spacy_san_wsd.errors import InputError


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None or str(path) == "-":
        try:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            # The reader has all it wants. Python flushes once more on exit, which must not fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
    elif path.exists() and not path.is_file():
        with _open(path, "wb", path) as stream:  # A device or a named pipe cannot be replaced.
            yield stream
    else:
        with _replacing(path) as stream:
            yield stream


def write_text(text: str, path: Path | None = None) -> None:
    with open_output(path) as stream:
        stream.write(text.encode())


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    target = path.resolve()  # A link keeps pointing at the file.
    draft = target.with_name(f".san-wsd-{uuid.uuid4().hex}.part")
    try:
        with _open(draft, "xb", path) as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _open(file: Path, mode: str, shown: Path) -> IO[bytes]:
    try:
        return file.open(mode)
    except OSError as error:
        raise InputError(f"Cannot write {shown} ({error.strerror}). Choose another.") from None
