"""Disposable tables on disk: keyed by inputs and code, written atomically, memory-mapped."""

import hashlib
import json
import logging
import mmap
import os
import re
import shutil
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from spacy_san_wsd.storage.tables import Table, from_arrays, to_arrays

logger = logging.getLogger(__name__)

CHECKSUMS = "checksums.json"
_ENTRY_NAME = re.compile(r"[a-z-]+-(?P<key>[0-9a-f]{16,24})")


def cache_folder() -> Path:
    return Path(os.environ.get("SAN_WSD_CACHE") or platformdirs.user_cache_dir("spacy-san-wsd"))


def entry_path(name: str, inputs: object) -> Path:
    """`inputs` is everything that the table depends on, and must have a stable `repr`."""
    key = hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
    return cache_folder() / f"{name}-{code_hash()}{key}"


@cache
def code_hash() -> str:
    """A hash of all the package's source, so that no change to it can meet an older table."""
    digest = hashlib.sha256()
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


def stale_entries() -> Iterator[Path]:
    """The entries that other code built. The folder may hold the user's own files too."""
    folder = cache_folder()
    tables = [*folder.glob(f"*/{CHECKSUMS}"), *folder.glob(f"*/*/{CHECKSUMS}")]
    for path in sorted(file.parent for file in tables):
        if (name := _ENTRY_NAME.fullmatch(path.name)) and not name["key"].startswith(code_hash()):
            yield path


def remove_entry(path: Path) -> None:
    with suppress(OSError):  # The cache may be read-only, or in use on Windows.
        shutil.rmtree(path)
        path.with_suffix(".lock").unlink()


def files_hash(location: Path) -> str:
    """A hash of the contents of a file, or of all the files in a folder."""
    digest = hashlib.sha256()
    for file in sorted(location.rglob("*")) if location.is_dir() else [location]:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()


def cached(kind: type[Table], name: str, inputs: object, build: Callable[[], Table]) -> Table:
    """The table for these inputs, built first if it is missing or damaged."""
    path = entry_path(name, inputs)
    table = read_entry(kind, path)
    return _build_entry(kind, path, name, build) if table is None else table


def read_entry(kind: type[Table], path: Path) -> Table | None:
    """The stored table, or `None` if it is missing or damaged."""
    try:
        arrays = {}
        for name, checksum in json.loads((path / CHECKSUMS).read_bytes()).items():
            file = path / f"{name}.npy"
            if _checksum(file) != checksum:
                return None
            arrays[name] = np.load(file, mmap_mode="r")
        return from_arrays(kind, arrays)
    except (OSError, ValueError, KeyError):
        return None


def _build_entry(kind: type[Table], path: Path, name: str, build: Callable[[], Table]) -> Table:
    from filelock import FileLock  # Slow to import, and a warm start never needs it.

    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        except OSError as error:
            _warn_uncached(path, error)
            return build()
        # Another process may have built it while this one waited for the lock.
        if (table := read_entry(kind, path)) is not None:
            return table
        # The many parts in a subfolder have a progress bar of their own.
        logger.log(logging.DEBUG if "/" in name else logging.INFO, "Building the %s table", name)
        table = build()
        try:
            _write_entry(table, path)
        except OSError as error:
            _warn_uncached(path, error)
            return table
        stored = read_entry(kind, path)
        return table if stored is None else stored


def _write_entry(table: Any, path: Path) -> None:
    """Call with the entry's lock held, which makes the draft folder ours alone."""
    draft = path.with_suffix(".draft")
    try:
        draft.mkdir(exist_ok=True)
        checksums = {}
        for name, array in to_arrays(table).items():
            np.save(draft / f"{name}.npy", array, allow_pickle=False)
            checksums[name] = _checksum(draft / f"{name}.npy")
        (draft / CHECKSUMS).write_text(json.dumps(checksums))
        shutil.rmtree(path, ignore_errors=True)
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _checksum(file: Path) -> int:
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return zlib.crc32(data)


def _warn_uncached(path: Path, error: OSError) -> None:
    warnings.warn(
        f"Cannot write to the cache in {path.parent} ({error}), so every process must build its "
        "own tables. Set SAN_WSD_CACHE to a writable folder with free space.",
        stacklevel=2,
    )
