"""Headline case and all capitals, in which a tagger takes nearly every word for a name.

Such a stretch is copied in lower case and read again by the pipeline's own components. The doc
keeps the tags it had.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.candidates.forms import (
    CASELESS,
    LOWER,
    MINOR,
    SHOUTED,
    TITLE,
    UPPER,
    Forms,
)
from spacy_san_wsd.candidates.words import ARGUMENT_DEPS, Words, read_words

# The factories of spaCy's own components for tags, the parse and entities.
_READERS = (
    "tok2vec",
    "transformer",
    "curated_transformer",
    "tagger",
    "morphologizer",
    "parser",
    "ner",
)
_NOUN_DEPS = ARGUMENT_DEPS | {"compound", "nmod", "appos", "conj"}
_CAPITALS = re.compile(f"[{UPPER}{SHOUTED}]+")


def reread_headlines(all_words: Sequence[Words], nlp: Language, known: Forms) -> None:
    stretches = [(words, *stretch) for words in all_words for stretch in _mark_uncased(words)]
    if not stretches:
        return
    readers: list[Any] = [
        component for name, component in nlp.pipeline if nlp.get_pipe_meta(name).factory in _READERS
    ]
    copies: Iterator[Doc] = (_in_lower_case(nlp, *stretch) for stretch in stretches)
    for reader in readers:
        copies = reader.pipe(copies)
    for (words, start, end), copy in zip(stretches, copies, strict=True):
        if copy.has_annotation("TAG") or copy.has_annotation("POS"):
            _adopt(words, start, end, read_words(copy, known))


def _mark_uncased(words: Words) -> list[tuple[int, int]]:
    """Fill in `words.uncased`, and return the lines or sentences that hold those words."""
    cases = "".join([form.case for form in words.forms])
    stretches: list[tuple[int, int]] = []
    is_uncased = False
    for start, end in pairwise(sorted({*words.sentence_offsets, *words.line_starts})):
        line = cases[start:end]
        follows_on = is_uncased and start not in words.paragraph_starts
        is_uncased = _is_all_capitals(line, follows_on) or _is_headline(
            words, start, line, follows_on
        )
        if is_uncased:
            words.uncased.update(range(start, end))
        elif SHOUTED not in line or not _mark_emphasis(words, start, line):
            continue
        stretches.append((stretches.pop()[0] if follows_on else start, end))
    return stretches


def _mark_emphasis(words: Words, start: int, line: str) -> bool:
    """Mark the shouted words of an ordinary line, and say whether their tags are in doubt."""
    runs = [run.span() for run in _CAPITALS.finditer(line) if SHOUTED in run[0]]
    marked = [start + place for run in runs for place in range(*run)]
    words.uncased.update(marked)
    for word in marked:
        words.entity_types[word] = ""
    # Text that is full of acronyms must not be read twice.
    return len(marked) > len(runs) or any(words.deps[word] not in _NOUN_DEPS for word in marked)


def _is_all_capitals(line: str, follows_on: bool) -> bool:
    return LOWER not in line and MINOR not in line and (SHOUTED in line or follows_on)


def _is_headline(words: Words, start: int, line: str, follows_on: bool) -> bool:
    """Not a short sentence with a name in it, nor a line of wrapped text that is all names."""
    end = start + len(line)
    # A headline may have "Long-term".
    if line.count(LOWER) != line.count(CASELESS + LOWER) or any(
        case == LOWER and not words.is_joined(word - 1) for word, case in enumerate(line, start)
    ):
        return False
    capitals = [word for word, case in enumerate(line, start) if case in (TITLE, UPPER, SHOUTED)]
    if follows_on:
        return bool(capitals)
    runs_on = (
        end < len(words)
        and not words.opens_sentence(end)
        and words.forms[end].case in (LOWER, MINOR)
    )
    if TITLE not in line or runs_on or not words.opens_sentence(start):
        return False
    if len(capitals) < 4 and words.forms[end - 1].word in (".", ",", "!"):
        return False
    return any(words.entity_types[word] not in ("PERSON", "GPE") for word in capitals[1:])


def _in_lower_case(nlp: Language, words: Words, start: int, end: int) -> Doc:
    texts = [
        form.text.lower() if word in words.uncased else form.text
        for word, form in enumerate(words.forms[start:end], start)
    ]
    return Doc(nlp.vocab, texts, list(map(bool, words.spaced[start:end])))


def _adopt(words: Words, start: int, end: int, reread: Words) -> None:
    words.forms[start:end] = [
        replace(
            new,
            text=old.text,
            lemma=old.lemma,
            case=old.case,
            has_capital=old.has_capital,
        )
        for old, new in zip(words.forms[start:end], reread.forms, strict=True)
    ]
    words.deps[start:end] = reread.deps
    words.heads[start:end] = [start + head for head in reread.heads]
    words.entity_types[start:end] = reread.entity_types
    words.entity_marks[start:end] = reread.entity_marks
