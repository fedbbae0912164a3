"""Cutting a text that is too long for spaCy into parts."""

import re
from collections.abc import Iterator

# Counted in words, so that line endings and blank lines never move a cut.
PART_WORDS = 15_000

_WORDS = re.compile(rf"(?:\s*\S+){{1,{PART_WORDS}}}\s*")
# A paragraph's end if there is one, else a sentence's, else a word's.
_BREAKS = tuple(map(re.compile, (r"\n[^\S\n]*\n\s*", r"[.!?][\"'’”)]?\s+", r"\s+")))


def split_text(text: str, max_length: int) -> Iterator[tuple[int, str]]:
    """Each part with its offset. End to end they are the text, and none is over `max_length`."""
    if len(text) <= max_length:
        yield 0, text
        return
    start = 0
    while start < len(text):
        words = _WORDS.match(text, start, start + max_length)
        end = words.end() if words else start + max_length
        if end < len(text):
            end = _last_break(text, start, end)
        yield start, text[start:end]
        start = end


def _last_break(text: str, start: int, end: int) -> int:
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, start, end)]:
            return ends[-1]
    return end
