"""Which line breaks only wrap a paragraph, so that a narrower page may move them."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

NARROWEST, WIDEST = 40, 132  # The widths, in characters, that text is wrapped to.
FULL = 0.7  # A line that was wrapped has at least this part of the paragraph's width.

_ITEM = re.compile(r"\s*(?:[-*•>|#]|\d+[.)])\s")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]*$")


def soft_breaks(text: str) -> Iterator[int]:
    """Their offsets. Lists, verse and text with a sentence to each line keep their breaks.

    >>> list(soft_breaks("She sat for the whole of the day on the bank of\\nthe river.\\nThe end."))
    [47]
    """
    for start, lines in _paragraphs(text):
        trimmed = [line.rstrip() for line in lines]
        width = max(map(len, trimmed))
        ends_mid_sentence = any(not _SENTENCE_END.search(line) for line in trimmed[:-1])
        if NARROWEST <= width <= WIDEST and ends_mid_sentence:
            for line, following in pairwise(lines):
                start += len(line) + 1
                if len(line) >= FULL * width and not _ITEM.match(following):
                    yield start - 1


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    start = 0
    for has_words, run in groupby(text.split("\n"), lambda line: bool(line.strip())):
        lines = list(run)
        if has_words:
            yield start, lines
        start += sum(len(line) + 1 for line in lines)
