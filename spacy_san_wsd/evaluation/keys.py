"""Key files: on each line, an instance id and then one or more sense keys."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from spacy_san_wsd.errors import InputError

Keys = Mapping[str, Sequence[str]]


def read_keys(path: Path) -> Keys:
    """An id that stands alone on its line has no answer."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}). Give a key file.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8. Save it as UTF-8.") from None
    keys: dict[str, Sequence[str]] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        instance, *senses = line.split()
        if instance in keys:
            raise InputError(
                f"{path}, line {number}: {instance} is there twice. "
                "Give each instance one line: its id, then its sense keys."
            )
        keys[instance] = tuple(dict.fromkeys(senses))
    return {instance: senses for instance, senses in keys.items() if senses}


def format_keys(keys: Keys) -> str:
    return "".join(f"{instance} {' '.join(senses)}\n" for instance, senses in keys.items())
