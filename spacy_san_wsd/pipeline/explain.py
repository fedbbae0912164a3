"""From a scorer's accounts, which are in indices, to an `Explanation`."""

import numpy as np
from spacy.tokens import Doc, Token

from spacy_san_wsd.candidates.targets import Target
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.protocol import Account, Explainer, Influence
from spacy_san_wsd.pipeline.annotator import Analysis, Annotator, Selection
from spacy_san_wsd.pipeline.explanation import Candidate, ContextWord, Explanation, Link
from spacy_san_wsd.thesaurus.synset import synset_at
from spacy_san_wsd.thesaurus.tables import Thesaurus


def explain_token(annotator: Annotator, token: Token, selection: Selection) -> Explanation:
    if not isinstance(token, Token):
        raise InputError(f"`explain` takes one token, such as doc[3], not {type(token).__name__}.")
    doc = token.doc
    analysis = annotator.analyse([doc])
    place = next((n for n, target in enumerate(analysis.targets) if token.i in target.tokens), None)
    if place is None:
        return Explanation(token.text, (token.i,), "", annotator.finder.why_not(token))
    tokens, candidates = (
        analysis.targets[place].tokens,
        _candidates(annotator, doc, analysis, place),
    )
    best, reason = candidates[0], ""
    if best.synset.pos not in selection.pos:
        reason = f"It is read as {best.synset.pos}, which the `pos` setting leaves out."
    elif best.score < selection.min_score:
        reason = f"Its best score, {best.score:.3f}, is below `min_score`, {selection.min_score}."
    return Explanation(_text(doc, tokens), tokens, "" if reason else best.sense, reason, candidates)


def _candidates(
    annotator: Annotator, doc: Doc, analysis: Analysis, target: int
) -> tuple[Candidate, ...]:
    thesaurus, batch = annotator.thesaurus, analysis.batch
    senses, scores = batch.candidates[target], analysis.probabilities[batch.candidates.span(target)]
    if isinstance(annotator.scorer, Explainer):
        accounts = annotator.scorer.explain(batch, target)
    else:
        accounts = [Account({"method": score}) for score in scores]
    return tuple(
        Candidate(
            sense=thesaurus.senses.keys[senses[place]],
            score=float(scores[place]),
            synset=synset_at(thesaurus, int(thesaurus.senses.synset[senses[place]])),
            parts={name: float(amount) for name, amount in accounts[place].parts.items()},
            logarithmic=accounts[place].logarithmic,
            context=tuple(
                _context_word(thesaurus, doc, analysis.targets[influence.target], influence)
                for influence in accounts[place].influences
            ),
            terms={term: float(weight) for term, weight in accounts[place].terms.items()},
        )
        for place in np.argsort(-scores, kind="stable").tolist()
    )


def _context_word(
    thesaurus: Thesaurus, doc: Doc, target: Target, influence: Influence
) -> ContextWord:
    return ContextWord(
        text=_text(doc, target.tokens),
        start=target.tokens[0],
        end=target.span_end,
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
