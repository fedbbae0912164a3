"""From a scorer's accounts, which are in indices, to an `Explanation`."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

import numpy as np
from spacy.tokens import Doc, Token

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.protocol import Account, Influence
from spacy_san_wsd.pipeline import wording
from spacy_san_wsd.pipeline.annotator import Analysis, Annotator, Selection
from spacy_san_wsd.pipeline.comparison import compare
from spacy_san_wsd.pipeline.explanation import (
    Candidate,
    Comparison,
    ContextWord,
    Explanation,
    Factor,
    Link,
    Piece,
)
from spacy_san_wsd.pipeline.summary import summarise
from spacy_san_wsd.pipeline.synset import synset_at
from spacy_san_wsd.thesaurus.tables import Thesaurus

CONTEXT_WORDS = 10  # For each candidate. IRad has an amount for every word of the document.
SENTENCE_REACH = 40  # Words on each side, for text with no full stops.
MARKED = 0.1  # A word is marked in the sentence if it has this part of the largest amount.


def explain_token(annotator: Annotator, token: Token, selection: Selection) -> Explanation:
    if not isinstance(token, Token):
        raise InputError(f"`explain` takes one token, such as doc[3], not {type(token).__name__}.")
    doc = token.doc
    analysis = annotator.analyse([doc], selection)
    choice = _choice_of(analysis, token.i)
    if choice is None:
        reason = annotator.finder.why_not(token)
        summary = summarise(token.text, reason, (), None)
        return Explanation(token.text, (token.i,), "", reason, summary=summary)
    tokens, has_sense = analysis.tokens_of(choice), analysis.weighed.decision.has_sense[choice]
    candidates, accounts = _candidates(annotator, doc, analysis, choice)
    is_known = bool(analysis.readings.is_known[analysis.readings.offsets[choice]])
    if has_sense:
        reason = _why_left_out(annotator, candidates[0], selection, is_known)
    else:
        reason = annotator.finder.why_not(token)
    cause_of_word = cache(partial(_cause, doc, analysis, _units(analysis), tokens))
    comparison = compare(candidates, accounts, bool(has_sense), cause_of_word)
    text = _text(doc, tokens)
    return Explanation(
        text,
        tokens,
        "" if reason else candidates[0].sense,
        reason,
        candidates,
        summarise(text, reason, candidates, comparison, is_known),
        tuple(_sentence(doc, analysis, choice, comparison)),
        comparison,
    )


def _why_left_out(
    annotator: Annotator, best: Candidate, selection: Selection, is_known: bool
) -> str:
    """Empty if the settings let the word have its best sense."""
    senses = np.array(annotator.thesaurus.senses_with(best.sense))
    if not is_known and best.synset.pos not in selection.pos:
        return f"It is read as {best.synset.pos}, which the `pos` setting leaves out."
    if not is_known and not annotator.is_listed(senses, selection).any():
        return "The `lemmas` setting leaves it out."
    if best.score < selection.min_score:
        return f"Its best score, {best.score:.3f}, is below `min_score`, {selection.min_score}."
    return ""


def _choice_of(analysis: Analysis, token: int) -> int | None:
    """The expression that the token is part of, or else the token's own choice."""
    readings, has_sense = analysis.readings, analysis.weighed.decision.has_sense
    firsts = readings.offsets[:-1]
    starts, lasts = (
        analysis.positions[readings.batch.starts[firsts]],
        analysis.positions[readings.lasts[firsts]],
    )
    around = np.flatnonzero((starts <= token) & (token <= lasts) & (has_sense | (starts == lasts)))
    choices = [choice for choice in around.tolist() if token in analysis.tokens_of(choice)]
    return max(choices, key=lambda choice: lasts[choice] - starts[choice], default=None)


def _candidates(
    annotator: Annotator, doc: Doc, analysis: Analysis, choice: int
) -> tuple[tuple[Candidate, ...], list[Account]]:
    """Best first."""
    thesaurus, readings, weighed = annotator.thesaurus, analysis.readings, analysis.weighed
    places = np.flatnonzero((readings.choices[readings.batch.owners] == choice) & weighed.is_shown)
    senses, scores = readings.batch.candidates.values[places], weighed.scores[places]
    accounts = annotator.scorer.explain_choice(readings, choice)
    order = np.argsort(-scores, kind="stable").tolist()
    candidates = tuple(
        Candidate(
            sense=thesaurus.senses.keys[senses[place]],
            score=float(scores[place]),
            synset=synset_at(thesaurus, int(thesaurus.senses.synset[senses[place]])),
            parts={name: float(amount) for name, amount in accounts[place].parts.items()},
            logarithmic=accounts[place].logarithmic,
            context=tuple(
                _context_word(thesaurus, doc, analysis, each)
                for each in _strongest(accounts[place])
            ),
            terms={term: float(weight) for term, weight in accounts[place].terms.items()},
        )
        for place in order
    )
    return candidates, [accounts[place] for place in order]


def _strongest(account: Account) -> list[Influence]:
    kept = sorted(account.influences, key=lambda each: -abs(each.amount))[:CONTEXT_WORDS]
    return sorted(kept, key=lambda each: -each.amount)


def _context_word(
    thesaurus: Thesaurus, doc: Doc, analysis: Analysis, influence: Influence
) -> ContextWord:
    readings = analysis.readings
    tokens = analysis.tokens_of(readings.choices[influence.target])
    senses = readings.batch.candidates[influence.target]
    sources = senses[thesaurus.senses.synset[senses] == influence.source]
    return ContextWord(
        text=_text(doc, tokens),
        start=tokens[0],
        end=int(analysis.positions[readings.batch.ends[influence.target] - 1]) + 1,
        amount=float(influence.amount),
        source=synset_at(thesaurus, influence.source) if influence.source >= 0 else None,
        path=tuple(
            Link(step.relation, synset_at(thesaurus, step.synset)) for step in influence.path
        ),
        carried=float(influence.carried),
        source_sense=thesaurus.senses.keys[sources[0]] if len(sources) else "",
    )


def _units(analysis: Analysis) -> dict[int, int]:
    """For each word of the batch that gets a sense, its choice: its expression's if it has one."""
    decision = analysis.weighed.decision
    choices = np.flatnonzero(decision.has_sense & ~decision.is_inside).tolist()
    return {word: choice for choice in choices for word in analysis.readings.words_of(choice)}


def _cause(
    doc: Doc, analysis: Analysis, units: dict[int, int], explained: tuple[int, ...], word: int
) -> Factor:
    """What to call the amount that a word of the batch gave."""
    token = doc[int(analysis.positions[word])]
    tokens = analysis.tokens_of(units[word]) if word in units else (token.i,)
    if token.i in explained:
        # What a word says of its own senses is the same in any context.
        return Factor(wording.USUAL if len(explained) == 1 else wording.OWN_WORDS, 0)
    if _text(doc, tokens).casefold() == _text(doc, explained).casefold():
        return Factor(wording.OTHER_USES, 0)
    if word not in units and (token.is_stop or token.is_punct):
        return Factor(wording.GRAMMAR, 0)
    return Factor(_text(doc, tokens), 0, tokens)


def _sentence(
    doc: Doc, analysis: Analysis, choice: int, comparison: Comparison | None
) -> Iterator[Piece]:
    """On one line, with a role for the explained word and for those that decided."""
    roles: dict[int, str] = {}
    if comparison is not None:
        for factor in comparison.factors:
            if abs(factor.amount) >= MARKED * max(abs(f.amount) for f in comparison.factors):
                roles |= dict.fromkeys(factor.tokens, "for" if factor.amount > 0 else "against")
    roles |= dict.fromkeys(analysis.tokens_of(choice), "word")
    batch, words = analysis.readings.batch, analysis.readings.words_of(choice)
    sentence = batch.sentences[analysis.readings.offsets[choice]]
    first, end = batch.sentence_offsets[sentence : sentence + 2]
    near = slice(max(first, words[0] - SENTENCE_REACH), min(end, words[-1] + 1 + SENTENCE_REACH))
    places, pieces = analysis.positions[near].tolist(), []
    for before, place in zip([places[0], *places], places, strict=False):
        role = roles.get(place, "")
        if doc[place].idx > doc[before].idx + len(doc[before]):
            pieces.append(Piece(" ", role if role == roles.get(before) else ""))
        pieces.append(Piece(doc[place].text, role))
    for role, run in groupby(pieces, lambda piece: piece.role):
        yield Piece("".join(piece.text for piece in run), role)


def _text(doc: Doc, tokens: tuple[int, ...]) -> str:
    """A split verb reads "turned off", and a line break inside an expression is a space."""
    pieces = [
        doc[i].text + (" " if doc[i].whitespace_ or i + 1 not in tokens else "") for i in tokens
    ]
    return "".join(pieces).rstrip()
