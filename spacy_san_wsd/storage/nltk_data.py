"""Finding NLTK's data on disk, without the second that `import nltk` costs on every start."""

import os
import stat
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from spacy_san_wsd.errors import InputError, MissingDataError

Folder = Path | zipfile.Path


def find_corpus(data_id: str) -> Path:
    """The folder or zip file that holds an NLTK corpus."""
    # A program that has imported NLTK may have edited its search path, so NLTK must be asked.
    if "nltk" not in sys.modules:
        location = _first_copy(data_id, default_search_path())
        if location is not None and _is_private(location):
            return location.absolute()
    return _ask_nltk(data_id)


def named_folders() -> list[Path]:
    """Those in NLTK_DATA, whether or not they exist."""
    return [_expanded(name) for name in os.environ.get("NLTK_DATA", "").split(os.pathsep) if name]


def default_search_path() -> list[Path]:
    """The folders that `nltk.data.path` starts with."""
    parents = [_expanded("~"), *(Path(sys.prefix, middle) for middle in ("", "share", "lib"))]
    if sys.platform == "win32":
        parents.append(Path(os.environ.get("APPDATA", "C:\\")))
    return named_folders() + [parent / "nltk_data" for parent in parents]


def _expanded(folder: str) -> Path:
    # Unlike pathlib's, this `expanduser` does not fail for a user with no home folder.
    return Path(os.path.expanduser(folder))  # noqa: PTH111


def _first_copy(data_id: str, folders: Iterable[Path]) -> Path | None:
    """As NLTK does, it prefers an unpacked copy in any folder to a zipped one."""
    places = product((data_id, f"{data_id}.zip"), folders)
    return next(filter(os.path.exists, (root / "corpora" / name for name, root in places)), None)


def _is_private(location: Path) -> bool:
    """Whether no other account can change the corpus. If one can, NLTK must judge it."""
    if sys.platform == "win32":
        return True
    try:
        found = [
            path.stat()
            for path in (location.parent.parent, location.parent, location, *location.rglob("*"))
        ]
    except OSError:
        return False
    return all(
        each.st_uid in (0, os.geteuid())
        and not each.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
        and (stat.S_ISDIR(each.st_mode) or each.st_nlink == 1)
        for each in found
    )


def _ask_nltk(data_id: str) -> Path:
    import nltk.data

    try:
        with warnings.catch_warnings(record=True) as refusals:
            warnings.simplefilter("always", RuntimeWarning)
            # The closing slash lets NLTK find a zipped copy.
            pointer = nltk.data.find(f"corpora/{data_id}/")
    except PermissionError as error:
        raise InputError(f"NLTK refuses its {data_id!r} data: {error}") from None
    except (LookupError, zipfile.BadZipFile):
        # NLTK passes over a folder that it distrusts, and gives its reason in a warning.
        if refusals and _first_copy(data_id, map(Path, nltk.data.path)):
            reasons = " ".join(dict.fromkeys(str(refusal.message) for refusal in refusals))
            raise InputError(f"NLTK refuses its {data_id!r} data. {reasons}") from None
        option = "" if data_id in ("wordnet", "semcor") else f" --thesaurus {data_id}"
        raise MissingDataError(
            f"NLTK's {data_id!r} data is not installed. Run: san-wsd download{option}"
        ) from None
    zipped = isinstance(pointer, nltk.data.ZipFilePathPointer)
    return Path(pointer.zipfile.filename if zipped else pointer.path).absolute()


@contextmanager
def open_folder(location: Path) -> Iterator[Folder]:
    """A corpus's files, whether it is a folder or NLTK's zip of one."""
    if location.is_dir():
        yield location
        return
    try:
        with zipfile.ZipFile(location) as archive:
            yield zipfile.Path(archive, f"{location.stem}/")
    except zipfile.BadZipFile as error:
        raise InputError(
            f"{location} is damaged ({error}). Delete it and run: san-wsd download"
        ) from None


def read_licence(location: Path) -> str:
    """The corpus's LICENSE file, or nothing if it has none."""
    with open_folder(location) as folder:
        file = folder / "LICENSE"
        return file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""
