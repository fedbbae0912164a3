"""Usage notes: how common each sense is today, and the sentences and words that go with it.

The package's own notes are in `notes/`, whose README gives their format.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_san_wsd.storage.cache import files_hash

NOTES_FOLDER = Path(__file__).with_name("notes")

_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|\w+(?:-\w+)*|'\w+|[^\w\s]")
_MARKED = re.compile(r"\[([^][]+)\]")


class Note(NamedTuple):
    key: str
    rating: int  # From 0 for a rare sense to 3 for its word's main one.
    group: str  # Senses of one entry that share it are one meaning to an ordinary reader.
    examples: tuple[str, ...]  # With the word in square brackets.
    clues: tuple[str, ...]


class MarkedSentence(NamedTuple):
    words: list[str]  # Marked words that stand side by side are one word, with a space in it.
    place: int  # Of the first marked word.


def read_notes() -> Iterator[Note]:
    for file in sorted(NOTES_FOLDER.glob("*.tsv")):
        for line in file.read_text(encoding="utf-8").splitlines():
            key, rating, group, *texts = line.split("\t")
            examples, clues = (texts[0].split(" | "), texts[1].split()) if texts else ((), ())
            yield Note(key, int(rating), group, tuple(examples), tuple(clues))


@cache
def notes_hash() -> str:
    return files_hash(NOTES_FOLDER)


def split_words(text: str) -> list[str]:
    """Roughly as spaCy's tokenizer does."""
    return _TOKEN.findall(text.replace("’", "'"))


def marked_words(example: str) -> list[str]:
    return _MARKED.findall(example.replace("] [", " "))


def marked_sentence(example: str, nth: int = 0) -> MarkedSentence:
    """`nth` says which of the marked words is the one.

    >>> marked_sentence("I didn't [turn] it [off].")
    MarkedSentence(words=['I', 'did', "n't", 'turn', 'it', 'off', '.'], place=3)
    """
    parts, place = _MARKED.split(example.replace("] [", " ")), 2 * nth + 1
    before, after = (split_words(" ".join(side)) for side in (parts[:place], parts[place + 1 :]))
    return MarkedSentence([*before, parts[place], *after], len(before))
