"""The format of a saved component: a few named files, with no pickle in them."""

import hashlib
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_san_wsd import __version__
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.cache import cached
from spacy_san_wsd.storage.tables import Table, from_arrays, to_arrays

FORMAT_VERSION = 2  # Version 1 is the same, but never has the two usage files.
META, THESAURUS, CORPUS = "meta.json", "thesaurus.npz", "semcor.npz"
EXTRA_SENSES, USAGE, LEARNT = "extra_senses.jsonl", "usage.jsonl", "learnt.jsonl"
THESAURUS_NOTICE, CORPUS_NOTICE = "thesaurus.LICENSE", "semcor.LICENSE"
# They have no checksum, so that they can be edited where they lie.
_USERS_OWN = (EXTRA_SENSES, USAGE, LEARNT)
# They are for people to read, so a pipeline opens without them.
_NOTICES = (THESAURUS_NOTICE, CORPUS_NOTICE)
FILE_NAMES = (META, THESAURUS, CORPUS, *_USERS_OWN, *_NOTICES)


@dataclass(frozen=True)
class Saved:
    settings: dict[str, str | None]  # Those that name files, as they were when saved.
    contents: dict[str, bytes]  # By file name.

    def to_files(self) -> dict[str, bytes]:
        checksums = {
            name: None if name in _USERS_OWN else _checksum(data)
            for name, data in self.contents.items()
            if name not in _NOTICES
        }
        meta = {
            "format_version": FORMAT_VERSION,
            "written_by": __version__,
            "settings": self.settings,
            "files": checksums,
        }
        return {**self.contents, META: json.dumps(meta, indent=2).encode()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], origin: str) -> "Saved":
        try:
            meta = json.loads(files[META])
            version = meta["format_version"]
            if version <= FORMAT_VERSION:
                for name, checksum in meta["files"].items():
                    if checksum not in (None, _checksum(files[name])):
                        raise ValueError(f"{name} has changed")
                names = [*meta["files"], *(name for name in _NOTICES if name in files)]
                return cls(dict(meta["settings"]), {name: files[name] for name in names})
        except (KeyError, TypeError, ValueError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f"The saved san_wsd component in {origin} is damaged: {cause}. "
                "Copy or save the pipeline again."
            ) from None
        raise InputError(
            f"The san_wsd component in {origin} has format version {version}, which is newer than "
            f"the {FORMAT_VERSION} that spacy-san-wsd {__version__} reads. Upgrade spacy-san-wsd."
        )


def pack(table: Any) -> bytes:
    stream = io.BytesIO()
    arrays: dict[str, Any] = to_arrays(table)
    np.savez_compressed(stream, **arrays)
    return stream.getvalue()


def unpack(kind: type[Table], cache_name: str, data: bytes) -> Table:
    """By way of the cache, so that workers share one memory-mapped copy."""
    return cached(
        kind, cache_name, _checksum(data), lambda: from_arrays(kind, np.load(io.BytesIO(data)))
    )


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
