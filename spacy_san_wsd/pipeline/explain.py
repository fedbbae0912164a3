"""From a scorer's accounts, which are in indices, to an `Explanation`."""

import numpy as np
from spacy.tokens import Doc, Token

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.protocol import Influence
from spacy_san_wsd.pipeline.annotator import Analysis, Annotator, Selection
from spacy_san_wsd.pipeline.explanation import Candidate, ContextWord, Explanation, Link
from spacy_san_wsd.thesaurus.synset import synset_at
from spacy_san_wsd.thesaurus.tables import Thesaurus


def explain_token(annotator: Annotator, token: Token, selection: Selection) -> Explanation:
    if not isinstance(token, Token):
        raise InputError(f"`explain` takes one token, such as doc[3], not {type(token).__name__}.")
    doc = token.doc
    analysis = annotator.analyse([doc], selection)
    choice = _choice_of(analysis, token.i)
    if choice is None:
        return Explanation(token.text, (token.i,), "", annotator.finder.why_not(token))
    tokens, candidates = analysis.tokens_of(choice), _candidates(annotator, doc, analysis, choice)
    reason = ""
    if not analysis.weighed.decision.has_sense[choice]:
        reason = annotator.finder.why_not(token)
    elif (best := candidates[0]).synset.pos not in selection.pos:
        reason = f"It is read as {best.synset.pos}, which the `pos` setting leaves out."
    elif best.score < selection.min_score:
        reason = f"Its best score, {best.score:.3f}, is below `min_score`, {selection.min_score}."
    sense = "" if reason else candidates[0].sense
    return Explanation(_text(doc, tokens), tokens, sense, reason, candidates)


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
) -> tuple[Candidate, ...]:
    thesaurus, readings, weighed = annotator.thesaurus, analysis.readings, analysis.weighed
    places = np.flatnonzero((readings.choices[readings.batch.owners] == choice) & weighed.is_shown)
    senses, scores = readings.batch.candidates.values[places], weighed.scores[places]
    accounts = annotator.scorer.explain_choice(readings, choice)
    return tuple(
        Candidate(
            sense=thesaurus.senses.keys[senses[place]],
            score=float(scores[place]),
            synset=synset_at(thesaurus, int(thesaurus.senses.synset[senses[place]])),
            parts={name: float(amount) for name, amount in accounts[place].parts.items()},
            logarithmic=accounts[place].logarithmic,
            context=tuple(
                _context_word(thesaurus, doc, analysis, each) for each in accounts[place].influences
            ),
            terms={term: float(weight) for term, weight in accounts[place].terms.items()},
        )
        for place in np.argsort(-scores, kind="stable").tolist()
    )


def _context_word(
    thesaurus: Thesaurus, doc: Doc, analysis: Analysis, influence: Influence
) -> ContextWord:
    readings = analysis.readings
    tokens = analysis.tokens_of(readings.choices[influence.target])
    return ContextWord(
        text=_text(doc, tokens),
        start=tokens[0],
        end=int(analysis.positions[readings.batch.ends[influence.target] - 1]) + 1,
        amount=float(influence.amount),
        source=synset_at(thesaurus, influence.source) if influence.source >= 0 else None,
        path=tuple(
            Link(step.relation, synset_at(thesaurus, step.synset)) for step in influence.path
        ),
    )


def _text(doc: Doc, tokens: tuple[int, ...]) -> str:
    """A split verb reads "turned off", and a line break inside an expression is a space."""
    pieces = [
        doc[i].text + (" " if doc[i].whitespace_ or i + 1 not in tokens else "") for i in tokens
    ]
    return "".join(pieces).rstrip()
