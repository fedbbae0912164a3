"""From the paths that a user names to the files to read."""

import os
import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_san_wsd.bulk.inputs import KIND_OF_SUFFIX
from spacy_san_wsd.bulk.readers.source import STDIN
from spacy_san_wsd.bulk.suffixes import format_suffix
from spacy_san_wsd.errors import InputError


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Each folder gives way to its files, in order of name."""
    files = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"There is no file or folder {path}. Use - for standard input.")
        files += _files_in(path) if path != STDIN and path.is_dir() else [path]
    return files


def _files_in(folder: Path) -> list[Path]:
    known: list[Path] = []
    others: list[Path] = []
    for file in _walk(folder):
        (known if format_suffix(file) in ("", *KIND_OF_SUFFIX) else others).append(file)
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


def _walk(top: Path) -> Iterator[Path]:
    """Each folder once. Links wait until last, so that a folder goes by its own name if it can."""
    waiting, seen = deque([top]), set()
    while waiting:
        folder = waiting.popleft()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            for entry in (entry for entry in entries if not entry.name.startswith(".")):
                if not entry.is_dir():
                    yield Path(entry)
                elif entry.is_symlink():
                    waiting.append(Path(entry))
                else:
                    waiting.appendleft(Path(entry))
        except OSError as error:
            raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
