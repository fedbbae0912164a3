"""Tagging that a text's layout cannot change.

spaCy's models read a line break as a word, and "\\r\\n" as a different one, so both shift the tags
around them. Here the models see the words alone, and a blank line only ends the sentence.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_san_wsd.bulk.splitting import PART_WORDS, split_text
from spacy_san_wsd.bulk.typography import tokenize

_ATTRIBUTES = ("NORM", "TAG", "POS", "MORPH", "LEMMA", "DEP")


def tag(nlp: Language, texts: Sequence[str | Doc]) -> Iterator[Doc]:
    """Each text as it is written, with the tags, lemmas, parse and entities of its plain words."""
    pairs = [tokenize(nlp, text) if isinstance(text, str) else (text, text) for text in texts]
    kept = [np.flatnonzero(plain.to_array("IS_SPACE") == 0) for _, plain in pairs]
    if len(kept) == 1 and len(kept[0]) > 2 * PART_WORDS:  # A long doc is alone in its batch.
        yield _tag_in_parts(nlp, *pairs[0], kept[0])
        return
    bare = [
        _words_alone(plain) if len(words) and not _is_bare(doc, plain, words) else doc
        for (doc, plain), words in zip(pairs, kept, strict=True)
    ]
    results = nlp.pipe(bare, batch_size=len(bare))
    for (doc, _), words, given, tagged in zip(pairs, kept, bare, results, strict=True):
        if given is doc:
            yield tagged
        elif len(tagged) == len(words):
            yield _copy_back(tagged, doc, words)
        else:  # The pipeline merges or splits tokens, so it needs the real doc.
            yield nlp(doc)


def _tag_in_parts(nlp: Language, doc: Doc, plain: Doc, words: np.ndarray) -> Doc:
    """The models need some 15 kB for each token that they see at once."""
    offsets = [offset for offset, _ in split_text(plain.text, nlp.max_length)]
    cuts = np.searchsorted(plain.to_array("IDX")[words], offsets[1:])
    parts = []
    for places in filter(len, np.split(words, cuts)):
        parts.append(nlp(_words_alone(plain[places[0] : places[-1] + 1])))
        parts[-1].tensor = np.empty((0, 0), np.float32)  # Most of a tagged doc's memory.
    tagged = Doc.from_docs(parts, exclude=["spans", "tensor", "user_data"])  # type: ignore[call-arg]
    return _copy_back(tagged, doc, words) if len(tagged) == len(words) else nlp(doc)


def _is_bare(doc: Doc, plain: Doc, words: np.ndarray) -> bool:
    return doc is plain and len(words) == len(doc) and not doc[-1].whitespace_


def _words_alone(doc: Doc | Span) -> Doc:
    words: list[str] = []
    spaces: list[bool] = []
    norms: list[str] = []
    starts: list[bool | int | None] = []
    line_breaks = 0
    for token in doc:
        if not token.is_space:
            starts.append(True if line_breaks > 1 or not words else token.is_sent_start)
            words.append(token.text)
            spaces.append(bool(token.whitespace_))
            norms.append(token.norm_)
            line_breaks = 0
        elif words:
            spaces[-1] = True
            line_breaks += token.text.count("\n")
    spaces[-1] = False
    bare = Doc(doc.vocab, words, spaces, sent_starts=starts)
    for token, norm in zip(bare, norms, strict=True):
        token.norm_ = norm
    return bare


def _copy_back(tagged: Doc, doc: Doc, words: np.ndarray) -> Doc:
    """`words` has the place in `doc` of each token of `tagged`."""
    values = np.empty((len(doc), len(_ATTRIBUTES)), np.uint64)
    parsed = tagged.has_annotation("DEP")
    of_space = (" ", "_SP", "SPACE", "", "", "dep" if parsed else "")
    values[:] = list(map(doc.vocab.strings.add, of_space))
    values[words] = tagged.to_array(list(_ATTRIBUTES))
    places = np.arange(len(doc))
    if parsed:
        # White space hangs from the word before it, or at the very start from the word after.
        heads = words[np.maximum(np.searchsorted(words, places) - 1, 0)]
        heads[words] = words[[token.head.i for token in tagged]]
        structure, column = "HEAD", heads - places
    else:
        structure, column = "SENT_START", np.full(len(doc), -1)
        column[words[1:]] = tagged.to_array("SENT_START").astype(np.int64)[1:]
        column[0] = 1
    if parsed or tagged.has_annotation("SENT_START"):
        array: Any = np.column_stack([values, column.astype(np.uint64)])
        doc.from_array([*_ATTRIBUTES, structure], array)
    if tagged.has_annotation("ENT_IOB"):
        doc.set_ents(
            [Span(doc, words[ent.start], words[ent.end - 1] + 1, ent.label) for ent in tagged.ents]
        )
    return doc
