"""Headline case and all capitals, in which a tagger takes nearly every word for a name.

Such a stretch is copied in lower case and read again by the pipeline's own components. The doc
keeps the tags it had.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.pipeline.finding.forms import (
    CASELESS,
    LOWER,
    MINOR,
    SHOUTED,
    TITLE,
    UPPER,
    Forms,
)
from spacy_san_wsd.pipeline.finding.words import Words, read_words

# The factories of spaCy's own components for tags, lemmas, the parse and entities.
_READERS = (
    "tok2vec",
    "transformer",
    "curated_transformer",
    "tagger",
    "morphologizer",
    "parser",
    "attribute_ruler",
    "lemmatizer",
    "ner",
)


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
    for start, end in pairwise(sorted({*words.sentence_offsets, *words.line_starts})):
        line = cases[start:end]
        if _is_headline(line):
            words.uncased.update(range(start, end))
        elif SHOUTED in line:
            for word in range(start, end):
                around = cases[max(word - 1, start) : min(word + 2, end)]
                if cases[word] in (SHOUTED, UPPER) and SHOUTED in around:
                    words.uncased.add(word)
        else:
            continue
        if stretches and stretches[-1][1] == start and start not in words.paragraph_starts:
            start = stretches.pop()[0]
        stretches.append((start, end))
    return stretches


def _is_headline(line: str) -> bool:
    if LOWER in line:
        return False
    cased = line.replace(CASELESS, "")
    capitals = cased.replace(MINOR, "")
    return len(capitals) > 1 and cased[0] != MINOR and (TITLE in capitals or SHOUTED in capitals)


def _in_lower_case(nlp: Language, words: Words, start: int, end: int) -> Doc:
    texts = [
        form.text.lower() if word in words.uncased else form.text
        for word, form in enumerate(words.forms[start:end], start)
    ]
    return Doc(nlp.vocab, texts, list(map(bool, words.spaced[start:end])))


def _adopt(words: Words, start: int, end: int, reread: Words) -> None:
    words.forms[start:end] = [
        replace(new, text=old.text, case=old.case, has_capital=old.has_capital)
        for old, new in zip(words.forms[start:end], reread.forms, strict=True)
    ]
    words.roles[start:end] = reread.roles
    words.heads[start:end] = [start + head for head in reread.heads]
    words.entity_types[start:end] = reread.entity_types
    words.entity_marks[start:end] = reread.entity_marks
