"""The user's own senses: one JSON object a line, checked and added to a thesaurus."""

import json
import re
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.thesaurus.append import append
from spacy_san_wsd.thesaurus.assemble import SenseRecord, SynsetRecord
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus

MAX_BYTES = 50_000_000

# Control codes and lone surrogates, which JSON can spell.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value.strip() != "" and not _NOT_TEXT.search(value)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


# name -> (its check, what the check wants)
_REQUIRED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "id": (lambda value: _is_text(value) and value.split() == [value], "a string with no spaces"),
    "lemmas": (lambda value: _is_texts(value) and value != [], "a list of one or more words"),
    "pos": (
        lambda value: str(value).strip().upper() in POS_NAMES,
        f"one of {', '.join(POS_NAMES)}",
    ),
    "definition": (_is_text, "text, with no control codes"),
}
_FIELDS = _REQUIRED | {
    "hypernyms": (_is_texts, "a list of sense keys or ids"),
    "examples": (_is_texts, "a list of sentences"),
}


def read_file(path: str | Path) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path} ({error.strerror}). Give `extra_senses` a JSON Lines file."
        ) from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over 50 MB. Give so large a thesaurus as WN-LMF instead.")
    return data


def extend(base: Thesaurus, data: bytes, file_name: str) -> Thesaurus:
    """`base` with the file's senses after its own, so that its indices keep their meaning."""
    senses = _parse(data, file_name)
    lines: dict[str, int] = {}
    for line, sense in senses.items():
        if sense["id"] in lines or sense["id"] in base.senses.by_key:
            owner = f"line {lines[sense['id']]}" if sense["id"] in lines else base.name
            raise InputError(
                f"{file_name}, line {line}: duplicate id {sense['id']!r}, which {owner} "
                "already has. Choose another."
            )
        lines[sense["id"]] = line
    for line, sense in senses.items():
        for key in sense.get("hypernyms", []):
            if key == sense["id"] or (key not in lines and key not in base.senses.by_key):
                raise InputError(
                    f"{file_name}, line {line}: unknown hypernym {key!r}. Give a sense key of "
                    f"{base.name}, as `san-wsd explain` lists them, or another line's id."
                )
    return append(base, list(map(_record, senses.values()))) if senses else base


def _parse(data: bytes, file_name: str) -> dict[int, dict[str, Any]]:
    """Each sense, by its line number."""
    senses = {}
    for number, line in enumerate(data.splitlines(), 1):
        try:
            text = line.decode("utf-8-sig")
            if text.strip():
                senses[number] = _checked(json.loads(text))
        except UnicodeDecodeError:
            raise InputError(f"{file_name}, line {number}: not UTF-8. Save it as UTF-8.") from None
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(
                f"{file_name}, line {number}: not JSON ({getattr(error, 'msg', error)}). "
                "Write each sense as one JSON object on one line."
            ) from None
        except ValueError as error:
            raise InputError(f"{file_name}, line {number}: {error}.") from None
    return senses


def _checked(sense: object) -> dict[str, Any]:
    if not isinstance(sense, dict):
        raise ValueError("each line must be one JSON object")
    given = {name: value for name, value in sense.items() if value is not None}
    for name in _REQUIRED:
        if name not in given:
            raise ValueError(f"missing field {name!r}. Every sense needs {', '.join(_REQUIRED)}")
    for name, value in given.items():
        if name in _FIELDS:
            check, wanted = _FIELDS[name]
            if not check(value):
                raise ValueError(f"{name!r} must be {wanted}, not {value!r}")
        # Other fields are the user's own business, but a misspelt one would be lost in silence.
        elif meant := get_close_matches(name.strip().lower(), _FIELDS.keys() - given, 1, 0.8):
            raise ValueError(f"unknown field {name!r}. Rename it {meant[0]!r}")
    return given


def _record(sense: dict[str, Any]) -> SynsetRecord:
    spellings = ["_".join(lemma.split()) for lemma in sense["lemmas"]]
    by_entry: dict[str, str] = {}
    for written in spellings:
        if normalise(written) not in by_entry or written.islower():
            by_entry[normalise(written)] = written
    return SynsetRecord(
        sense["id"],
        POS_NAMES.index(sense["pos"].strip().upper()),
        # All the lemmas share the user's id, which is what `token._.sense` then holds.
        [SenseRecord(sense["id"], written, 1) for written in by_entry.values()],
        " ".join(sense["definition"].split()),
        [" ".join(example.split()) for example in sense.get("examples", [])],
        [("hypernym", key) for key in sense.get("hypernyms", [])],
    )
