"""Where results go: standard output, or files that are replaced only once the new are whole."""

import gzip
import os
import re
import shutil
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from spacy_san_wsd.bulk.suffixes import format_suffix, is_gzip
from spacy_san_wsd.errors import InputError, SettingError

_SHARD_NAME = re.compile(r"senses-\d{6,}\.spacy")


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
    write_pieces([text], path)


def write_pieces(pieces: Iterable[str | bytes], path: Path | None) -> None:
    # This spells a lone surrogate as JSON does.
    encoded = (p.encode(errors="backslashreplace") if isinstance(p, str) else p for p in pieces)
    with open_output(path) as stream:
        if path is not None and is_gzip(path):
            # With no name and no time in it, the same input gives the same file.
            with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as packed:
                packed.writelines(encoded)
            return
        for data in encoded:
            stream.write(data)
            stream.flush()  # A reader gets each result as it comes, and a closed pipe shows.


def save_shards(shards: Iterable[bytes], folder: Path) -> None:
    """They replace an earlier run's, once all are whole."""
    old = sorted(folder.glob("[!.]*"))
    for file in old:
        if not _SHARD_NAME.fullmatch(file.name):
            raise InputError(f"{folder} already holds {file.name}. Choose a new or empty folder.")
    is_new, draft = not folder.exists(), folder / _draft_name()
    try:
        with _writing(folder):
            folder.mkdir(exist_ok=True)
            draft.mkdir()
        for number, shard in enumerate(shards):
            write_pieces([shard], draft / f"senses-{number:06}.spacy")
        new = {file.replace(folder / file.name) for file in sorted(draft.iterdir())}
        for file in set(old) - new:
            file.unlink()
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # It goes only if a failure left it empty.
                folder.rmdir()


def check_pipeline_folder(folder: Path) -> None:
    """Only an empty folder, or an earlier pipeline of ours, may be written over."""
    is_ours = (folder / "config.cfg").is_file() and any(folder.glob("*/thesaurus.npz"))
    if folder.exists() and not is_ours and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} holds something other than a pipeline. Choose a new folder.")


def save_pipeline(save: Callable[[Path], None], folder: Path) -> None:
    """An earlier pipeline stays until the new one is whole. Other files in the folder stay too."""
    draft, old = folder / _draft_name(), folder / _draft_name()
    try:
        with _writing(folder):
            old.mkdir(parents=True)
            save(draft)
            for part in sorted(draft.iterdir()):
                if (folder / part.name).exists():
                    (folder / part.name).rename(old / part.name)
                part.rename(folder / part.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def format_of(path: Path | None, format_of_suffix: Mapping[str, str]) -> str:
    """The format that the output's name promises."""
    suffix = "" if path is None else format_suffix(path)
    if suffix not in format_of_suffix:
        raise SettingError(
            f"No output format has the suffix {suffix}. "
            f"Use one of {', '.join(filter(None, format_of_suffix))}, or give --format."
        )
    return format_of_suffix[suffix]


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    target = path.resolve()  # A link keeps pointing at the file.
    draft = target.with_name(_draft_name())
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


def _draft_name() -> str:
    return f".san-wsd-{uuid.uuid4().hex}.part"


def _open(file: Path, mode: str, shown: Path) -> IO[bytes]:
    with _writing(shown):
        return file.open(mode)


@contextmanager
def _writing(shown: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {shown} ({error.strerror}). Choose another.") from None
