"""From a scorer's accounts, which are in indices, to an `Explanation`."""

import numpy as np
from spacy.tokens import Doc, Token

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.protocol import Account, Explainer, Influence
from spacy_san_wsd.methods.shares import shares, winners
from spacy_san_wsd.pipeline.annotator import Annotator, Selection
from spacy_san_wsd.pipeline.explanation import Candidate, ContextWord, Explanation, Link
from spacy_san_wsd.pipeline.finding.targets import Extent, extent_for
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.thesaurus.synset import synset_at
from spacy_san_wsd.thesaurus.tables import Thesaurus


def explain_token(annotator: Annotator, token: Token, selection: Selection) -> Explanation:
    if not isinstance(token, Token):
        raise InputError(f"`explain` takes one token, such as doc[3], not {type(token).__name__}.")
    doc = token.doc
    batch, targets = annotator.finder.find([doc])
    place = next((n for n, ((_, _, tokens), _) in enumerate(targets) if token.i in tokens), None)
    if place is None:
        return Explanation(token.text, (token.i,), "", annotator.finder.why_not(token))
    scores = shares(annotator.scorer, batch)
    extents = [
        extent_for(target, sense)
        for target, sense in zip(
            targets, batch.candidates.values[winners(batch, scores)].tolist(), strict=True
        )
    ]
    tokens = extents[place][2]
    if token.i not in tokens:
        reason = f"It is a function word here: {doc[tokens[0]].text!r} won as a verb by itself."
        return Explanation(token.text, (token.i,), "", reason)
    annotation = annotator.choose(batch, targets, scores, selection)[place]
    candidates = _candidates(annotator, doc, batch, place, scores, extents)
    best, reason = candidates[0], ""
    if annotation is None:
        reason = f"It is read as {best.synset.pos}, which the `pos` setting leaves out."
    elif not annotation.sense:
        reason = f"Its best score, {best.score:.3f}, is below `min_score`, {selection.min_score}."
    return Explanation(_text(doc, tokens), tokens, "" if reason else best.sense, reason, candidates)


def _candidates(
    annotator: Annotator,
    doc: Doc,
    batch: Batch,
    target: int,
    all_scores: Floats,
    extents: list[Extent],
) -> tuple[Candidate, ...]:
    thesaurus = annotator.thesaurus
    senses, scores = batch.candidates[target], all_scores[batch.candidates.span(target)]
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
                _context_word(thesaurus, doc, extents[influence.target], influence)
                for influence in accounts[place].influences
            ),
            terms={term: float(weight) for term, weight in accounts[place].terms.items()},
        )
        for place in np.argsort(-scores, kind="stable").tolist()
    )


def _context_word(
    thesaurus: Thesaurus, doc: Doc, extent: Extent, influence: Influence
) -> ContextWord:
    start, end, tokens = extent
    return ContextWord(
        text=_text(doc, tokens),
        start=start,
        end=end,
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
