"""Cutting a long text into parts, since spaCy's memory grows with what it sees at once."""

import re
from collections.abc import Iterator

# Counted in words, so that line endings and blank lines never move a cut. Each punctuation mark
# counts as a word, since spaCy can make a token of it.
PART_WORDS = 10_000

_WORDS = re.compile(rf"(?:\s*(?:[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*|\S)){{1,{PART_WORDS}}}\s*")
# A paragraph's end if there is one, else a sentence's, else a word's.
_BREAKS = tuple(map(re.compile, (r"\n[^\S\n]*\n\s*", r"[.!?][\"'’”)]?\s+", r"\s+")))


def split_text(text: str, max_length: int) -> Iterator[tuple[int, str]]:
    """Each part with its offset. End to end they are the text, and none is over `max_length`."""
    if is_one_part(text, max_length):
        yield 0, text
        return
    start = 0
    while start < len(text):
        end = _furthest_end(text, start, max_length)
        if end < len(text):
            end = _last_break(text, start, end)
        yield start, text[start:end]
        start = end


def is_one_part(text: str, max_length: int) -> bool:
    if len(text) <= min(PART_WORDS, max_length):
        return True
    return _furthest_end(text, 0, max_length) >= len(text)


def _furthest_end(text: str, start: int, max_length: int) -> int:
    words = _WORDS.match(text, start, start + max_length)
    return words.end() if words else start + max_length


def _last_break(text: str, start: int, end: int) -> int:
    for pattern in _BREAKS:
        if ends := [found.end() for found in pattern.finditer(text, start, end)]:
            return ends[-1]
    return end
