"""A table is a dataclass of arrays, strings and other tables. Here it becomes named arrays."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

Table = TypeVar("Table")


def to_arrays(table: Any, prefix: str = "") -> dict[str, NDArray[Any]]:
    arrays = {}
    for field in fields(table):
        value, name = getattr(table, field.name), prefix + field.name
        if is_dataclass(value):
            arrays.update(to_arrays(value, f"{name}."))
        else:
            arrays[name] = np.asarray(value)
    return arrays


def from_arrays(kind: type[Table], arrays: Mapping[str, NDArray[Any]], prefix: str = "") -> Table:
    values: dict[str, Any] = {}
    for name, hint in get_type_hints(kind).items():
        if isinstance(hint, type) and is_dataclass(hint):
            values[name] = from_arrays(hint, arrays, f"{prefix}{name}.")
        elif hint is str:
            values[name] = arrays[prefix + name].item()
        else:
            # A plain view indexes several times faster than an np.memmap.
            values[name] = np.asarray(arrays[prefix + name])
            values[name].flags.writeable = False
    return kind(**values)


def content_hash(table: Any) -> str:
    digest = hashlib.sha256()
    for name, array in to_arrays(table).items():
        digest.update(name.encode())
        digest.update(array.tobytes())
    return digest.hexdigest()[:16]
