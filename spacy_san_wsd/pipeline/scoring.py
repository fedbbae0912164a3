"""What `nlp.evaluate` and `spacy evaluate` report."""

from collections.abc import Iterable

from spacy.tokens import Doc
from spacy.training import Example

from spacy_san_wsd.pipeline.teaching import labelled_spans


def score_senses(examples: Iterable[Example]) -> dict[str, float | None]:
    """Words that the reference leaves unlabelled do not count, as in the standard evaluation."""
    labelled = answered = right = 0
    for example in examples:
        aligned = example.alignment.y2x
        for position, gold in _gold_senses(example.reference).items():
            answers = [example.predicted[int(token)]._.sense for token in aligned[position]]
            answer = next(filter(None, answers), "")
            labelled += 1
            answered += bool(answer)
            right += answer in gold
    if not labelled:
        return dict.fromkeys(("sense_p", "sense_r", "sense_f"))
    return {
        "sense_p": right / max(answered, 1),
        "sense_r": right / labelled,
        "sense_f": 2 * right / (answered + labelled),
    }


def _gold_senses(reference: Doc) -> dict[int, set[str]]:
    """The right senses of each labelled word or expression, by its first token."""
    gold: dict[int, set[str]] = {}
    for span in labelled_spans(reference):
        gold.setdefault(span.start, set()).add(span.label_)
    return gold
