"""The small JSON Lines files that users write by hand, with every fault named by its line."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from spacy_san_wsd.errors import InputError

MAX_BYTES = 50_000_000

# By name: a field's check, and what the check wants.
Fields = Mapping[str, tuple[Callable[[Any], bool], str]]

# Control codes and lone surrogates, which JSON can spell.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def is_text(value: object) -> bool:
    return isinstance(value, str) and value.strip() != "" and not _NOT_TEXT.search(value)


def is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(is_text, value))


def read_file(path: str | Path, setting: str) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path} ({error.strerror}). Give `{setting}` a JSON Lines file."
        ) from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over 50 MB, the most that `{setting}` takes.")
    return data


def parse(
    data: bytes, file_name: str, fields: Fields, required: Collection[str]
) -> dict[int, dict[str, Any]]:
    """Each object, by its line number."""
    objects = {}
    for number, line in enumerate(data.splitlines(), 1):
        try:
            text = line.decode("utf-8-sig")
            if text.strip():
                objects[number] = _checked(json.loads(text), fields, required)
        except UnicodeDecodeError:
            raise InputError(f"{file_name}, line {number}: not UTF-8. Save it as UTF-8.") from None
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(
                f"{file_name}, line {number}: not JSON ({getattr(error, 'msg', error)}). "
                "Write each sense as one JSON object on one line."
            ) from None
        except ValueError as error:
            raise InputError(f"{file_name}, line {number}: {error}.") from None
    return objects


def _checked(line: object, fields: Fields, required: Collection[str]) -> dict[str, Any]:
    if not isinstance(line, dict):
        raise ValueError("each line must be one JSON object")
    given = {name: value for name, value in line.items() if value is not None}
    for name in required:
        if name not in given:
            raise ValueError(f"missing field {name!r}. Every line needs {', '.join(required)}")
    for name, value in given.items():
        if name in fields:
            check, wanted = fields[name]
            if not check(value):
                raise ValueError(f"{name!r} must be {wanted}, not {repr(value)[:200]}")
        # Other fields are the user's own business, but a misspelt one would be lost in silence.
        elif meant := get_close_matches(name.strip().lower(), fields.keys() - given, 1, 0.8):
            raise ValueError(f"unknown field {name!r}. Rename it {meant[0]!r}")
    return given
