"""Everything that is measured about one method on one set, and the table that shows it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from spacy_san_wsd.corpora.tags import TAG_NAMES
from spacy_san_wsd.evaluation.answers import Answers, answer, keys_of
from spacy_san_wsd.evaluation.scores import Rate, Score, calibration_error, rate, score
from spacy_san_wsd.evaluation.sets import EvaluationSet
from spacy_san_wsd.methods.baselines import FirstSense
from spacy_san_wsd.storage.arrays import owners
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus


@dataclass(frozen=True)
class Report:
    overall: Score
    by_file: dict[str, Score]
    by_pos: dict[str, Score]
    polysemous: Score
    not_first_sense: Score  # On the words whose right sense is not the first.
    departs_from_first_sense: Rate  # Of the answers.
    gold_among_candidates: Rate  # Of the words.
    calibration_error: float


def report(evaluation_set: EvaluationSet, thesaurus: Thesaurus, answers: Answers) -> Report:
    """Words are grouped by the set's own lemmas and tags, however the answers were reached."""
    corpus, gold, given = evaluation_set.corpus, evaluation_set.gold, keys_of(answers)
    first = answer(corpus, thesaurus, FirstSense())
    files: dict[str, list[str]] = {}
    tags: dict[str, list[str]] = {}
    documents = owners(corpus.document_word_offsets)
    for word, instance in enumerate(corpus.labels.tolist()):
        if instance:
            files.setdefault(corpus.document_ids[documents[word]], []).append(instance)
            tags.setdefault(TAG_NAMES[corpus.tags[word]], []).append(instance)
    departures = sum(i not in first or answers[i].sense != first[i].sense for i in answers)
    reachable = sum(not set(gold[i]).isdisjoint(answers[i].candidates) for i in answers)
    return Report(
        overall=score(gold, given),
        by_file={name: score(gold, given, instances) for name, instances in files.items()},
        by_pos={pos: score(gold, given, tags[pos]) for pos in POS_NAMES if pos in tags},
        polysemous=score(gold, given, [i for i in first if len(first[i].candidates) > 1]),
        not_first_sense=score(gold, given, [i for i in first if first[i].sense not in gold[i]]),
        departs_from_first_sense=rate(departures, len(answers)),
        gold_among_candidates=rate(reachable, len(gold)),
        calibration_error=calibration_error(gold, answers),
    )


def results_table(reports: Mapping[str, Mapping[str, Report]]) -> str:
    """`reports[set][method]`, with one column for each method."""
    rows = [["set", "measure", "words", *next(iter(reports.values()))]]
    for name, by_method in reports.items():
        for measures in zip(*map(_measures, by_method.values()), strict=True):
            label, words, _ = measures[0]
            rows.append([name, label, words, *(value for _, _, value in measures)])
    return markdown_table(rows, text_columns=2)


def _measures(result: Report) -> list[tuple[str, str, str]]:
    """A label, a number of words and a value for each row."""
    overall = result.overall
    groups = {
        **result.by_pos,
        "polysemous": result.polysemous,
        "not the first sense": result.not_first_sense,
        **result.by_file,
    }
    return [
        ("precision", "", str(overall.precision)),
        ("recall", str(overall.words), str(overall.recall)),
        ("F1", str(overall.words), str(overall.f1)),
        *(
            (f"F1, {name}", str(s.words), str(s.f1) if s.words else "")
            for name, s in groups.items()
        ),
        ("gold among candidates", str(overall.words), str(result.gold_among_candidates)),
        ("departs from first sense", "", str(result.departs_from_first_sense)),
        ("calibration error", "", f"{result.calibration_error:.3f}"),
    ]


def markdown_table(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first row is the header. Columns after the text columns are aligned to the right."""
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    pads: list[Callable[[str, int], str]] = [str.ljust] * text_columns
    pads += [str.rjust] * (len(widths) - text_columns)
    rule = ["-" * (w - 1) + ("-" if c < text_columns else ":") for c, w in enumerate(widths)]
    lines = (
        " | ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        for row in (rows[0], rule, *rows[1:])
    )
    return "\n".join(f"| {line} |" for line in lines)
