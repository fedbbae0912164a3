"""Headline case and all capitals, in which a tagger takes nearly every word for a name.

Such a line is copied in lower case and read again by the pipeline's own components. The doc keeps
the tags it had.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.candidates.english.words import ENTITIES
from spacy_san_wsd.candidates.forms import CASES, LOWER, MINOR, SHOUTED, TITLE, UPPER
from spacy_san_wsd.candidates.tokens import TokenReader, Tokens
from spacy_san_wsd.storage.arrays import ranges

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
_NAMES = [ENTITIES.index("PERSON"), ENTITIES.index("GPE")]
# With fewer capitals and a closing mark, it is a short sentence with a name in it.
_LEAST_CAPITALS = 4


def reread_headlines(tokens: Tokens, nlp: Language, reader: TokenReader) -> None:
    stretches = list(_uncased_stretches(tokens))
    if not stretches:
        return
    starts, ends = np.transpose(stretches)
    words = ranges(starts, ends - starts)
    tokens.uncased[words] = True
    copies: Any = (
        Doc(nlp.vocab, [text.lower() for text in tokens.texts[a:b]], tokens.spaced[a:b].tolist())
        for a, b in stretches
    )
    for name, component in nlp.pipeline:
        if nlp.get_pipe_meta(name).factory in _READERS:
            copies = component.pipe(copies)  # type: ignore[attr-defined]
    copies = list(copies)
    if copies[0].has_annotation("TAG") or copies[0].has_annotation("POS"):
        reread = reader.read(copies)
        tokens.tags[words], tokens.deps[words] = reread.tags, reread.deps
        tokens.heads[words], tokens.entities[words] = words[reread.heads], reread.entities
        tokens.lemma_hashes[words] = 0


def _uncased_stretches(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Lines that follow on from each other are one stretch, since they may be one sentence."""
    cases, is_start = tokens.traits["case"], tokens.line_starts.copy()
    is_start[tokens.sentence_offsets[:-1]] = True
    starts, lines = np.flatnonzero(is_start), is_start.cumsum() - 1
    # A headline may have "Long-term".
    is_lower = (cases == LOWER) & tokens.shifted(tokens.spaced, -1, True)
    first = last = -1
    for line in np.flatnonzero(np.bincount(lines, is_lower, len(starts)) == 0).tolist():
        start, end = (
            int(starts[line]),
            int(starts[line + 1]) if line + 1 < len(starts) else len(tokens),
        )
        follows_on = start == last and not tokens.paragraph_starts[start]
        follows_on = follows_on and tokens.documents[start] == tokens.documents[start - 1]
        if _is_uncased(tokens, start, end, follows_on):
            if not follows_on and last >= 0:
                yield first, last
            first, last = first if follows_on else start, end
    if last >= 0:
        yield first, last


def _is_uncased(tokens: Tokens, start: int, end: int, follows_on: bool) -> bool:
    """For a line with no lower-case word of note. It may yet be a name, or wrapped text."""
    cases = tokens.traits["case"]
    counts = np.bincount(cases[start:end], minlength=len(CASES))
    capitals = start + np.flatnonzero(np.isin(cases[start:end], (TITLE, UPPER, SHOUTED)))
    if counts[SHOUTED] and not counts[MINOR] + counts[LOWER]:
        return True
    if follows_on:
        return len(capitals) > 0
    sentence = tokens.sentences[start]
    runs_on = end < tokens.sentence_offsets[sentence + 1] and cases[end] in (LOWER, MINOR)
    if not counts[TITLE] or runs_on or start > tokens.sentence_offsets[sentence]:
        return False
    if len(capitals) < _LEAST_CAPITALS and tokens.texts[end - 1] in (".", ",", "!"):
        return False
    return not np.isin(tokens.entities[capitals[1:]], _NAMES).all()
