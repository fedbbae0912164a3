"""Finding NLTK's data on disk, without the second that `import nltk` costs on every start."""

import os
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_san_wsd.errors import InputError, MissingDataError

Folder = Path | zipfile.Path


def find_corpus(data_id: str) -> Path:
    """The folder or zip file that holds an NLTK corpus."""
    # A program that has imported NLTK may have edited its search path, so NLTK must be asked.
    if "nltk" not in sys.modules:
        for name in (data_id, f"{data_id}.zip"):
            for folder in default_search_path():
                if (location := folder / "corpora" / name).exists():
                    return location.absolute()
    return _ask_nltk(data_id)


def default_search_path() -> list[Path]:
    """The folders that `nltk.data.path` starts with on every platform."""
    named = [folder for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder]
    in_prefix = [Path(sys.prefix, middle, "nltk_data") for middle in ("", "share", "lib")]
    # Unlike pathlib's, this `expanduser` does not fail for a user with no home folder.
    return [Path(os.path.expanduser(f)) for f in (*named, "~/nltk_data")] + in_prefix  # noqa: PTH111


def _ask_nltk(data_id: str) -> Path:
    import nltk.data

    try:
        # The closing slash lets NLTK find a zipped copy.
        pointer = nltk.data.find(f"corpora/{data_id}/")
    except (LookupError, zipfile.BadZipFile):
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
