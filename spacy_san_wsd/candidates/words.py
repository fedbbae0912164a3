"""A doc as columns: one row for each token that is not white space."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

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
from spacy.tokens import Doc

from spacy_san_wsd.candidates.forms import Form, Forms
from spacy_san_wsd.candidates.universal import dependency_label
from spacy_san_wsd.errors import InputError

_COLUMNS = [ORTH, TAG, POS, LEMMA, MORPH, DEP, ENT_TYPE, ENT_IOB, SPACY, HEAD, SENT_START, IS_SPACE]
ENTITY_UNKNOWN, ENTITY_INSIDE, ENTITY_OUTSIDE, ENTITY_BEGINS = range(4)  # spaCy's `ent_iob`.
MODIFIER_DEPS = frozenset(["amod", "compound", "nmod"])
ARGUMENT_DEPS = frozenset(["nsubj", "nsubjpass", "dobj", "pobj", "dative", "poss"])


@dataclass(eq=False)
class Words:
    positions: list[int]  # In the doc.
    forms: list[Form]
    deps: list[str]  # Dependency labels, which are empty without a parser.
    heads: list[int]
    entity_types: list[str]
    entity_marks: list[int]
    spaced: list[int]  # Whether white space follows.
    sentence_offsets: list[int]  # A blank line ends a sentence too.
    line_starts: set[int]
    paragraph_starts: set[int]
    uncased: set[int]  # Where capitals say nothing about names, as in a headline.

    def __len__(self) -> int:
        return len(self.forms)

    def tag(self, word: int) -> str:
        """Beyond either end of the doc, that of a full stop."""
        return self.forms[word].tag if 0 <= word < len(self.forms) else "."

    def is_modifier(self, word: int) -> bool:
        """Whether it modifies a noun. With no parse, whether one follows."""
        dep = self.deps[word]
        return dep in MODIFIER_DEPS if dep else self.tag(word + 1)[0] == "N"

    @cached_property
    def seen_in_lower_case_only(self) -> set[str]:
        """The words that the doc has in lower case, and never with a capital in mid-sentence."""
        capitalised = {
            form.word
            for word, form in enumerate(self.forms)
            if form.has_capital and word not in self.uncased and not self.opens_sentence(word)
        }
        return {form.word for form in self.forms if not form.has_capital} - capitalised

    def sentence_around(self, word: int) -> tuple[int, int]:
        place = bisect_right(self.sentence_offsets, word)
        return self.sentence_offsets[place - 1], self.sentence_offsets[place]

    def opens_sentence(self, word: int) -> bool:
        """Whether any word would have a capital here."""
        if self.tag(word - 1) in (".", ":", "``", "-LRB-", "NFP", "LS"):
            return True
        return self.sentence_around(word)[0] == word

    def is_one_word(self, start: int, end: int) -> bool:
        """Whether the run has no white space in it, or only a line break after a hyphen."""
        return all(
            not self.spaced[word]
            or (self.forms[word].word.endswith("-") and word + 1 in self.line_starts)
            for word in range(start, end - 1)
        )

    def is_joined(self, word: int) -> bool:
        """Whether this is a hyphen inside a word."""
        return (
            0 < word < len(self.forms) - 1
            and self.forms[word].word == "-"
            and not self.spaced[word - 1]
            and (not self.spaced[word] or word + 1 in self.line_starts)
        )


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


def read_words(doc: Doc, known: Forms) -> Words:
    table = doc.to_array(_COLUMNS)
    kept = np.flatnonzero(table[:, -1] == 0)
    # For each token, the first word at or after it.
    word_of = np.searchsorted(kept, np.arange(len(doc) + 1))
    *ids, deps, entity_types, entity_marks, spaced = table[kept, :9].T.tolist()
    strings = doc.vocab.strings
    label = {key: dependency_label(strings[key]) for key in set(deps)}
    entity_type = {key: strings[key] for key in set(entity_types)}
    heads = word_of[kept + table[kept, 9].astype(np.int64)].clip(max=len(kept) - 1)
    line_starts, paragraph_starts = set(), set()
    for token in np.flatnonzero(table[:, -1]).tolist():
        word = int(word_of[token])
        breaks = len(f"{doc[token].text} ".splitlines()) - 1
        if word:
            spaced[word - 1] = 1
        if breaks > 1 or (breaks and word in line_starts) or "\u2029" in doc[token].text:
            paragraph_starts.add(word)
        if breaks:
            line_starts.add(word)
    sentence_starts = word_of[:-1][table[:, 10] == 1].tolist()
    return Words(
        positions=kept.tolist(),
        forms=[known.get(key) or known.read(key, strings) for key in zip(*ids, strict=True)],
        deps=[label[key] for key in deps],
        heads=heads.tolist(),
        entity_types=[entity_type[key] for key in entity_types],
        entity_marks=entity_marks,
        spaced=spaced,
        sentence_offsets=sorted({0, *sentence_starts, *paragraph_starts, len(kept)}),
        line_starts=line_starts,
        paragraph_starts=paragraph_starts,
        uncased=set(),
    )
