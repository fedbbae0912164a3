"""The steps from docs to readings: read tokens, propose generously, weigh, drop the hopeless."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token

from spacy_san_wsd.candidates.english.words import DEPENDENCIES, TAGS
from spacy_san_wsd.candidates.expressions import Expressions
from spacy_san_wsd.candidates.features import COARSE_TAGS, ReadingColumns
from spacy_san_wsd.candidates.forms import TITLE, UPPER, FormReader, is_word
from spacy_san_wsd.candidates.headlines import reread_headlines
from spacy_san_wsd.candidates.known import (
    ANY_SENSE,
    Known,
    Options,
    known_spans,
    with_known,
    within_sentences,
)
from spacy_san_wsd.candidates.lexicon import COMMON, load_lexicon
from spacy_san_wsd.candidates.odds import TEMPLATES, Odds, load_odds
from spacy_san_wsd.candidates.proposals import Proposals, expression_proposals, word_proposals
from spacy_san_wsd.candidates.tokens import TokenReader, Tokens, check_annotations
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.readings import (
    CERTAIN,
    EXPRESSION,
    NAME,
    Readings,
    choice_offsets,
    softmax_with_none,
)
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.storage.arrays import Bools, Ints, Ragged, offsets_from
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, POS_NAMES

# A reading with less chance than this is not worth a look at its senses.
LEAST_CHANCE = 0.04
# No labelled text has the user's terms, and they were added in order to be found.
USER_TERM_LOGIT = 5.0
# Nor has any a token that the pipeline merged from the words of an entry.
MERGED_LOGIT = 4.0
# The least for a name or a compound that the user has taught, if it is written as they showed it.
TAUGHT_LOGIT = 4.0


@dataclass(frozen=True, eq=False)
class Proposed:
    """Each dict has the words, and then the expressions."""

    tokens: Tokens
    proposals: dict[str, Proposals]
    columns: dict[str, dict[str, Ints]]
    known: list[Known]


class Found(NamedTuple):
    readings: Readings
    positions: Ints  # Each word's place in its doc.


class Finder:
    def __init__(self, knowledge: Knowledge, nlp: Language) -> None:
        self._knowledge, self._nlp = knowledge, nlp
        self.lexicon = lexicon = load_lexicon(knowledge)
        self._expressions = Expressions(knowledge.thesaurus)
        self.forms = FormReader(knowledge, lexicon, self._expressions.entries)
        self._reader = TokenReader(self.forms)
        self._taught: Bools | None = None  # (readings, 2) Without a capital, and with one.
        senses = lexicon.senses
        self._is_users = senses.values[senses.offsets[1:] - 1] >= knowledge.user_senses.start

    @cached_property
    def _odds(self) -> dict[str, Odds]:
        """Not read at once, since fitting them needs a finder."""
        return {name: load_odds(name, self._knowledge) for name in TEMPLATES}

    def teach(self, usage: Usage) -> None:
        """A share holds however the word is written, and a clue as the thesaurus writes it."""
        rows, capitalised = (
            self.lexicon.sense_readings,
            self._knowledge.thesaurus.senses.capitalised,
        )
        self._taught = taught = np.zeros((len(self.lexicon.entries), 2), bool)
        for sense, (words, place) in usage.examples:
            has_capital = words[place][0].isupper() and (place > 0 or capitalised[sense])
            taught[rows[sense], int(has_capital)] = True
        for sense in usage.clues:
            taught[rows[sense], int(capitalised[sense])] = True
        for sense in (sense for sense, share in usage.shares.items() if share):
            taught[rows[sense], : 1 + capitalised[sense]] = True

    def find(self, docs: Sequence[Doc], *, expressions: bool = True) -> Found:
        return self.weigh(self.propose(docs, expressions=expressions), self._odds)

    def propose(self, docs: Sequence[Doc], *, expressions: bool = True) -> Proposed:
        for doc in docs:
            check_annotations(doc)
        tokens = self._reader.read(docs)
        reread_headlines(tokens, self._nlp, self._reader)
        if known := known_spans(docs, tokens, self._knowledge.thesaurus):
            within_sentences(known, tokens)
        words = word_proposals(tokens, self.lexicon)
        matches = self._expressions.matches(tokens) if expressions or known else []
        if not expressions:
            bounds = {(span.first, span.last) for span in known}
            matches = [match for match in matches if (match.first, match.last) in bounds]
        runs = expression_proposals(matches, self.lexicon)
        columns = ReadingColumns(self._knowledge.thesaurus, self.lexicon, tokens)
        return Proposed(
            tokens,
            {"words": words, "expressions": runs},
            {"words": columns.of_words(words), "expressions": columns.of_expressions(runs, words)},
            known,
        )

    def weigh(self, proposed: Proposed, odds: Mapping[str, Odds]) -> Found:
        tokens, lexicon = proposed.tokens, self.lexicon
        options = Options.joined([self._options(proposed, name, odds[name]) for name in TEMPLATES])
        if proposed.known:
            options = with_known(options, proposed.known, lexicon, len(tokens))
        # In text order: an expression before its first word, and the likeliest reading first.
        options = options.take(np.lexsort((-options.logits, -options.lasts, options.firsts)))
        offsets = choice_offsets(options.firsts, options.lasts)
        chances = softmax_with_none(options.logits + CERTAIN * options.is_known, offsets)
        firsts, lasts, is_split, rows, logits, is_known, only = options.take(
            chances >= LEAST_CHANCE
        )
        candidates = lexicon.senses.take(rows)
        if proposed.known:
            owners = candidates.owners()
            kept = (only[owners] == ANY_SENSE) | (only[owners] == candidates.values)
            candidates = Ragged(candidates.values[kept], offsets_from(np.bincount(owners[kept])))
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
        is_name = (lexicon.kinds[rows] != COMMON) & ~self._are_taught(tokens, firsts, rows)
        classes = np.where(lasts > firsts, EXPRESSION, np.where(is_name, NAME, pos))
        return Found(Readings.of(batch, lasts, logits, classes, is_known), tokens.positions)

    def _options(self, proposed: Proposed, name: str, odds: Odds) -> Options:
        tokens, proposals, columns = (
            proposed.tokens,
            proposed.proposals[name],
            proposed.columns[name],
        )
        firsts, lasts, rows = proposals.firsts, proposals.lasts, proposals.readings
        logits = odds.logits(columns) + USER_TERM_LOGIT * self._are_user_terms(tokens, proposals)
        if name == "words":
            is_merged = np.array(["_" in form.word for form in tokens.forms], bool)
            logits += MERGED_LOGIT * is_merged[tokens.form_rows[firsts]]
        if self._taught is not None and len(rows):
            # Whether a verb or a preposition is meant as such is a matter of grammar, not of field.
            is_raised = self._are_taught(tokens, firsts, rows) & (columns["pos"] == NOUN)
            is_raised &= columns["fits_tag"] > 0
            best = np.maximum.reduceat(logits, proposals.offsets[:-1])[proposals.choices]
            logits = np.where(is_raised, np.maximum(best, TAUGHT_LOGIT), logits)
        is_known, senses = np.zeros(len(rows), bool), np.full(len(rows), ANY_SENSE)
        return Options(firsts, lasts, proposals.is_split, rows, logits, is_known, senses)

    def _are_taught(self, tokens: Tokens, firsts: Ints, rows: Ints) -> Bools:
        if self._taught is None:
            return np.zeros(len(rows), bool)
        return self._taught[rows, _has_capital(tokens, firsts).astype(np.intp)]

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
        if (tokens.traits["is_grammar"][word] and tag != "NNP") or COARSE_TAGS[
            tokens.tags[word]
        ] >= len(POS_NAMES):
            return "It is a function word here."
        if not form.readings:
            return f"The thesaurus has no entry for {token.text!r}. `extra_senses` can add one."
        if tokens.traits["case"][word] in (TITLE, UPPER):
            return "It is likelier to be a name, or part of one, that the thesaurus lacks."
        return "None of its senses is likely to be meant here."

    def _are_user_terms(self, tokens: Tokens, proposals: Proposals) -> Bools:
        """A word that only the user's senses have, or the user's name with its capital."""
        rows = proposals.readings
        is_new = self.lexicon.entries[rows] >= self._knowledge.user_entries.start
        as_written = (self.lexicon.kinds[rows] != COMMON) & _has_capital(tokens, proposals.firsts)
        return self._is_users[rows] & (is_new | as_written)


def _has_capital(tokens: Tokens, words: Ints) -> Bools:
    cases = tokens.traits["case"][words]
    return (cases == TITLE) | (cases == UPPER)
