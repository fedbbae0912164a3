"""Checks on settings. spaCy's validation lets the string "0.3" through as a float."""

import math
from collections.abc import Collection

from spacy_san_wsd.errors import SettingError


def check_number(name: str, value: object, low: float, high: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        wanted = f"of {low} or more" if high == math.inf else f"from {low} to {high}"
        raise SettingError(f"`{name}` must be a number {wanted}, not {value!r}.")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        listed = ", ".join(map(repr, choices))
        raise SettingError(f"`{name}` must be one of {listed}, not {value!r}.")
