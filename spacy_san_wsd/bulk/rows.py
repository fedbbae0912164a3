"""A doc's senses as plain rows."""

from typing import NamedTuple

from spacy.tokens import Doc

from spacy_san_wsd.pipeline.extensions import coarse_of
from spacy_san_wsd.pipeline.stored import SPANS_KEY
from spacy_san_wsd.pipeline.synset import describe


class Part(NamedTuple):
    """A text, or a stretch of a very long one, with its senses."""

    offset: int  # Where it starts in the text, in characters.
    doc: Doc


class Row(NamedTuple):
    start: int  # In characters.
    end: int
    text: str
    lemma: str  # As the thesaurus spells it.
    sense: str
    score: float
    supersense: str
    definition: str
    coarse_sense: str
    coarse_score: float
    word_senses: list[str]  # Of an expression's own words. Empty for a single word.


def rows(part: Part) -> list[Row]:
    found = []
    for span in part.doc.spans[SPANS_KEY]:
        values, text = span[0]._, span.text
        lemmas, definition = describe(values.sense_thesaurus, span.label_)
        # A user's own sense has one id for all its lemmas.
        lemma = next(
            (each for each in lemmas[1:] if each.lower() == span.lemma_.lower()), lemmas[0]
        )
        start = part.offset + span.start_char
        found.append(
            Row(
                start,
                start + len(text),
                text,
                lemma,
                span.label_,
                values.sense_score,
                values.supersense,
                definition,
                *coarse_of(span[0]),
                [word._.word_sense for word in span if word._.word_sense not in ("", span.label_)],
            )
        )
    return found
