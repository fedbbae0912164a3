"""Some docs as columns, with one row for each token that is not white space."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from spacy.attrs import (
    DEP,
    ENT_IOB,
    ENT_TYPE,
    HEAD,
    IS_SPACE,
    LEMMA,
    MORPH,
    ORTH,
    POS,
    SENT_START,
    SPACY,
    TAG,
)
from spacy.parts_of_speech import NAMES as UNIVERSAL_NAMES
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_san_wsd.candidates.english import words as english
from spacy_san_wsd.candidates.english.universal import dependency_label, penn_tag
from spacy_san_wsd.candidates.forms import TRAITS, Form, FormReader, small_hash
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.arrays import Bools, Ints, offsets_from, owners
from spacy_san_wsd.thesaurus.forms import normalise

MEMO_SIZE = 50_000
UNKNOWN_TAG = english.TAGS.index("?")

_ATTRIBUTES = [
    ORTH,
    TAG,
    POS,
    MORPH,
    LEMMA,
    DEP,
    ENT_TYPE,
    ENT_IOB,
    SPACY,
    HEAD,
    SENT_START,
    IS_SPACE,
]
_ENTITY_NAMES = {"": "none", "PER": "PERSON"}

Value = TypeVar("Value")


@dataclass(eq=False)
class Tokens:
    texts: list[str]
    positions: Ints  # In their docs.
    forms: list[Form]  # The distinct ones.
    form_rows: Ints
    # Each of these three indexes its list in `english.words`.
    tags: Ints
    deps: Ints
    entities: Ints
    heads: Ints
    lemma_hashes: Ints
    spaced: Bools  # Whether white space follows.
    line_starts: Bools
    paragraph_starts: Bools
    sentence_offsets: Ints  # A blank line ends a sentence too.
    document_offsets: Ints  # Into the sentences.
    uncased: Bools  # Where capitals say nothing about names, as in a headline.

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def traits(self) -> dict[str, Ints]:
        table = np.array([form.traits for form in self.forms], np.int64).reshape(-1, len(TRAITS))
        return dict(zip(TRAITS, table.T.take(self.form_rows, axis=1), strict=True))

    @cached_property
    def sentences(self) -> Ints:
        return owners(self.sentence_offsets)

    @cached_property
    def documents(self) -> Ints:
        return owners(self.document_offsets)[self.sentences]

    @cached_property
    def form_list(self) -> list[Form]:
        return list(map(self.forms.__getitem__, self.form_rows.tolist()))

    def shifted(self, values: Any, steps: int, edge: int) -> Any:
        """The value of the word that many steps on, or `edge` if that is beyond the sentence."""
        moved = np.full(len(values), edge, values.dtype)
        here, there = (
            (slice(0, -steps), slice(steps, None))
            if steps > 0
            else (slice(-steps, None), slice(0, steps))
        )
        np.copyto(moved[here], values[there], where=self.sentences[here] == self.sentences[there])
        return moved


class _Memo(Generic[Value]):
    """Values by spaCy's string ids, each worked out once."""

    def __init__(self, read: Callable[[str], Value]) -> None:
        self._read = read
        self._known: dict[int, Value] = {}

    def __call__(self, ids: list[int], stores: Sequence[StringStore]) -> list[Value]:
        if len(self._known) > MEMO_SIZE:
            self._known = {}  # Not cleared, since another thread may be reading it.
        known = self._known
        for key in set(ids).difference(known):
            known[key] = self._read(_string(key, stores))
        return list(map(known.__getitem__, ids))


def _string(key: int, stores: Sequence[Any]) -> str:
    return stores[0][key] if len(stores) == 1 else next(s[key] for s in stores if key in s)


def _index(names: Sequence[str], name: str, otherwise: str) -> int:
    return names.index(name if name in names else otherwise)


class TokenReader:
    def __init__(self, forms: FormReader) -> None:
        self._forms = _Memo(lambda text: (text, forms.read(text)))
        self._tags = _Memo(lambda tag: english.TAGS.index(tag) if tag in english.TAGS[1:] else -1)
        self._deps = _Memo(
            lambda dep: _index(english.DEPENDENCIES, dependency_label(dep) or "none", "other")
        )
        self._entities = _Memo(
            lambda name: _index(english.ENTITIES, _ENTITY_NAMES.get(name, name), "other")
        )

    def read(self, docs: Sequence[Doc]) -> Tokens:
        stores = [vocab.strings for vocab in dict.fromkeys(doc.vocab for doc in docs)]
        table = np.concatenate(
            [
                np.zeros((0, len(_ATTRIBUTES)), np.uint64),
                *(doc.to_array(_ATTRIBUTES) for doc in docs),
            ]
        )
        firsts = offsets_from(list(map(len, docs)))
        docs_of = owners(firsts)
        kept = np.flatnonzero(table[:, -1] == 0)
        word_of = np.searchsorted(
            kept, np.arange(len(table) + 1)
        )  # The first at or after each token.
        column = dict(zip(_ATTRIBUTES, table[kept].T, strict=True))
        distinct = dict.fromkeys(orths := column[ORTH].tolist())
        row_of = {orth: row for row, orth in enumerate(distinct)}
        form_rows = np.fromiter(map(row_of.__getitem__, orths), np.intp, len(orths))
        read = self._forms(list(distinct), stores)
        texts = np.array([text for text, _ in read], object)[form_rows].tolist()

        spaced, breaks = column[SPACY] > 0, np.zeros(len(kept) + 1, np.int64)
        for token in np.flatnonzero(table[:, -1]).tolist():
            space, word = _string(int(table[token, 0]), stores), word_of[token]
            breaks[word] += len(f"{space} ".splitlines()) - 1 + ("\u2029" in space)
            spaced[word - 1 : word] = True
        is_start = breaks > 1
        is_start[word_of[:-1][table[:, -2] == 1]] = is_start[word_of[firsts]] = True
        sentence_offsets = np.flatnonzero(is_start)
        tokens = Tokens(
            texts=texts,
            positions=kept - firsts[docs_of[kept]],
            forms=[form for _, form in read],
            form_rows=form_rows,
            tags=self._read_tags(column, stores),
            deps=np.array(self._deps(column[DEP].tolist(), stores), np.intp),
            entities=np.array(self._entities(column[ENT_TYPE].tolist(), stores), np.intp)
            * (column[ENT_IOB] > 0),
            heads=np.minimum(word_of[kept + column[HEAD].astype(np.int64)], len(kept) - 1),
            lemma_hashes=small_hash(column[LEMMA]).astype(np.int64),
            spaced=spaced,
            line_starts=breaks[:-1] > 0,
            paragraph_starts=breaks[:-1] > 1,
            sentence_offsets=sentence_offsets,
            document_offsets=sentence_offsets.searchsorted(word_of[firsts]),
            uncased=np.zeros(len(kept), bool),
        )
        # The tagger saw the whole of a glued token, so it can say little about the word in it.
        is_glued = tokens.traits["is_glued"] > 0
        tokens.tags[is_glued], tokens.deps[is_glued], tokens.entities[is_glued] = UNKNOWN_TAG, 0, 0
        return tokens

    def _read_tags(self, column: dict[int, Ints], stores: Sequence[StringStore]) -> Ints:
        tags = np.array(self._tags(column[TAG].tolist(), stores), np.intp)
        for word in np.flatnonzero(tags < 0).tolist():
            text, tag, morph, lemma = (
                _string(int(column[name][word]), stores) for name in (ORTH, TAG, MORPH, LEMMA)
            )
            pos = UNIVERSAL_NAMES[int(column[POS][word])] or tag
            penn = penn_tag(pos, morph.strip("_"), normalise(text), normalise(lemma))
            tags[word] = _index(english.TAGS, penn, "?")
        return tags


def check_annotations(doc: Doc) -> None:
    if not doc.has_annotation(TAG) and not doc.has_annotation(POS):
        raise InputError(
            "san_wsd needs part-of-speech tags, and this doc has none. Add san_wsd after a tagger, "
            'as in spacy.load("en_core_web_sm"), and keep `tok2vec` and `tagger` enabled.'
        )
    if not doc.has_annotation(SENT_START):
        raise InputError(
            "san_wsd needs sentence boundaries, and this doc has none. Put a `parser` or `senter` "
            'before it, or call nlp.add_pipe("sentencizer", before="san_wsd").'
        )
