"""The steps from docs to readings: read tokens, propose generously, weigh, drop the hopeless."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token

from spacy_san_wsd.candidates.english.words import DEPENDENCIES, TAGS
from spacy_san_wsd.candidates.expressions import Expressions
from spacy_san_wsd.candidates.features import COARSE_TAGS, ReadingColumns
from spacy_san_wsd.candidates.forms import TITLE, UPPER, FormReader, is_word
from spacy_san_wsd.candidates.headlines import reread_headlines
from spacy_san_wsd.candidates.lexicon import COMMON, load_lexicon
from spacy_san_wsd.candidates.odds import TEMPLATES, Odds, load_odds
from spacy_san_wsd.candidates.proposals import Proposals, expression_proposals, word_proposals
from spacy_san_wsd.candidates.tokens import TokenReader, Tokens, check_annotations
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.readings import EXPRESSION, NAME, Readings, softmax_with_none
from spacy_san_wsd.storage.arrays import Bools, Ints
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

# A reading with less chance than this is not worth a look at its senses.
LEAST_CHANCE = 0.015
# No labelled text has the user's terms, and they were added in order to be found.
USER_TERM_LOGIT = 5.0


@dataclass(frozen=True, eq=False)
class Proposed:
    """Each dict has the words, and then the expressions."""

    tokens: Tokens
    proposals: dict[str, Proposals]
    columns: dict[str, dict[str, Ints]]


class Found(NamedTuple):
    readings: Readings
    positions: Ints  # Each word's place in its doc.


class Finder:
    def __init__(self, knowledge: Knowledge, nlp: Language) -> None:
        self._knowledge, self._nlp = knowledge, nlp
        self.lexicon = lexicon = load_lexicon(knowledge)
        self._expressions = Expressions(knowledge.thesaurus)
        self._reader = TokenReader(FormReader(knowledge, lexicon, self._expressions.entries))
        senses = lexicon.senses
        self._is_users = senses.values[senses.offsets[1:] - 1] >= knowledge.user_senses.start

    @cached_property
    def _odds(self) -> dict[str, Odds]:
        """Not read at once, since fitting them needs a finder."""
        return {name: load_odds(name, self._knowledge) for name in TEMPLATES}

    def find(self, docs: Sequence[Doc], *, expressions: bool = True) -> Found:
        return self.weigh(self.propose(docs, expressions=expressions), self._odds)

    def propose(self, docs: Sequence[Doc], *, expressions: bool = True) -> Proposed:
        for doc in docs:
            check_annotations(doc)
        tokens = self._reader.read(docs)
        reread_headlines(tokens, self._nlp, self._reader)
        words = word_proposals(tokens, self.lexicon)
        runs = expression_proposals(
            self._expressions.matches(tokens) if expressions else [], self.lexicon
        )
        columns = ReadingColumns(self._knowledge.thesaurus, self.lexicon, tokens)
        return Proposed(
            tokens,
            {"words": words, "expressions": runs},
            {"words": columns.of_words(words), "expressions": columns.of_expressions(runs, words)},
        )

    def weigh(self, proposed: Proposed, odds: Mapping[str, Odds]) -> Found:
        tokens, lexicon = proposed.tokens, self.lexicon
        parts: list[list[Any]] = []
        for name, proposals in proposed.proposals.items():
            logits = odds[name].logits(proposed.columns[name])
            logits += USER_TERM_LOGIT * self._are_user_terms(tokens, proposals)
            columns = (
                proposals.firsts,
                proposals.lasts,
                proposals.is_split,
                proposals.readings,
                logits,
            )
            kept = softmax_with_none(logits, proposals.offsets) >= LEAST_CHANCE
            parts.append([column[kept] for column in columns])
        joined: list[Any] = list(map(np.concatenate, zip(*parts, strict=True)))
        firsts, lasts, _, _, logits = joined
        # In text order: an expression before its first word, and the likeliest reading first.
        order = np.lexsort((-logits, -lasts, firsts))
        firsts, lasts, is_split, rows, logits = (column[order] for column in joined)
        candidates = lexicon.senses.take(rows)
        batch = Batch(
            words=tokens.texts,
            tags=COARSE_TAGS[tokens.tags],
            sentence_offsets=tokens.sentence_offsets,
            document_offsets=tokens.document_offsets,
            starts=firsts,
            ends=np.where(is_split, firsts, lasts) + 1,
            candidates=candidates,
            fit=lexicon.borrowed[candidates.values],
            is_context=np.ones(len(rows), bool),
        )
        pos = self._knowledge.thesaurus.entries.pos[lexicon.entries[rows]]
        classes = np.where(
            lasts > firsts, EXPRESSION, np.where(lexicon.kinds[rows] == COMMON, pos, NAME)
        )
        return Found(Readings.of(batch, lasts, logits, classes), tokens.positions)

    def why_not(self, token: Token) -> str:
        """Why a token has no sense, as far as its tags and spelling can tell."""
        if token.is_space:
            return "It is white space."
        tokens = self._reader.read([token.doc])
        word = int(tokens.positions.searchsorted(token.i))
        form, tag = tokens.form_list[word], TAGS[tokens.tags[word]]
        if tag == "MD" or (DEPENDENCIES[tokens.deps[word]] in ("aux", "auxpass") and tag[0] == "V"):
            return "It is an auxiliary verb here."
        if not is_word(token.text, form.word) and not form.readings:
            return "It is a figure, a single letter, a symbol or an address, not a word."
        if tokens.traits["is_grammar"][word] or COARSE_TAGS[tokens.tags[word]] >= len(POS_NAMES):
            return "It is a function word here."
        if not form.readings:
            return f"The thesaurus has no entry for {token.text!r}. `extra_senses` can add one."
        if tokens.traits["case"][word] in (TITLE, UPPER):
            return "It is likelier to be a name, or part of one, that the thesaurus lacks."
        return "None of its senses is likely to be meant here."

    def _are_user_terms(self, tokens: Tokens, proposals: Proposals) -> Bools:
        """A word that only the user's senses have, or the user's name with its capital."""
        rows, cases = proposals.readings, tokens.traits["case"][proposals.firsts]
        is_new = self.lexicon.entries[rows] >= self._knowledge.user_entries.start
        as_written = (self.lexicon.kinds[rows] != COMMON) & ((cases == TITLE) | (cases == UPPER))
        return self._is_users[rows] & (is_new | as_written)
