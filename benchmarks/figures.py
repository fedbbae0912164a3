"""`python -m benchmarks.figures MASC PART ...` rewrites the tables of accuracy in the docs."""

import sys
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from statistics import mean

from spacy.language import Language

from benchmarks.coarse import coarse_table
from benchmarks.measuring import MODEL, evaluation_set, write_table
from benchmarks.search import search_table
from spacy_san_wsd.bulk.loading import load_pipeline
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.ablate import ablation_table
from spacy_san_wsd.evaluation.answers import answer, sentences_as_documents
from spacy_san_wsd.evaluation.cases import read_cases
from spacy_san_wsd.evaluation.few_shot import few_shot_table
from spacy_san_wsd.evaluation.masc import as_evaluation_set, load_masc
from spacy_san_wsd.evaluation.raw_text import answer_raw_text
from spacy_san_wsd.evaluation.report import markdown_table, report
from spacy_san_wsd.evaluation.scores import score
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import METHODS, method_named
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.thesaurus.load import load_thesaurus

MAIN_METHODS = ("san_encoder", "san", "san_wordnet", "irad", "first_sense")
SETS = {
    "ALL": "",
    "SE2": "senseval2",
    "SE3": "senseval3",
    "SE07": "semeval2007",
    "SE13": "semeval2013",
    "SE15": "semeval2015",
}
CASE_FILES = ("blind/obvious", "blind/readings", "obvious", "reported")
CONFIDENT = 0.9


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


@cache
def pipeline(method: str) -> Language:
    return load_pipeline(MODEL, {"method": method})[0]


class Figures:
    def __init__(self, masc: Path) -> None:
        self._masc, self._data = masc, evaluation_set()
        self._knowledge = Knowledge.of(load_thesaurus())
        self.parts: dict[str, Callable[[], str]] = {
            "sets": self.sets,
            "conditions": self.conditions,
            "cases": self.cases,
            "coarse": lambda: coarse_table(pipeline("san"), self._data, self._knowledge),
            "ablation": lambda: ablation_table(self._data, self._knowledge, San().switches()),
            "teaching": lambda: few_shot_table(self._knowledge, self.masc),
            "search": lambda: search_table(pipeline("san"), self.masc),
        }

    @cached_property
    def masc(self) -> Corpus:
        return load_masc(self._masc, held_out=True)

    def sets(self) -> str:
        data, rows = self._data, []
        for name in METHODS:
            scorer = method_named(name).prepare(self._knowledge)
            found = answer(data.corpus, self._knowledge.thesaurus, scorer)
            keys = {instance: (given.sense,) for instance, given in found.items()}
            parts = ([i for i in data.gold if i.startswith(start)] for start in SETS.values())
            rows.append(
                [f"`{name}`", *(percent(score(data.gold, keys, p).f1.value) for p in parts)]
            )
        return markdown_table([["method", *SETS], *sorted(rows, key=lambda row: -float(row[1]))])

    def conditions(self) -> str:
        columns = list(map(self._conditions_of, MAIN_METHODS))
        rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
        return markdown_table([["", *(f"`{name}`" for name in MAIN_METHODS)], *rows])

    def _conditions_of(self, name: str) -> dict[str, str]:
        data, thesaurus = self._data, self._knowledge.thesaurus
        scorer, masc = method_named(name).prepare(self._knowledge), as_evaluation_set("", self.masc)
        on_raw_text = answer_raw_text(pipeline(name), data.corpus)
        raw = report(data, thesaurus, on_raw_text)
        given, alone, modern = (
            report(each, thesaurus, answer(corpus, thesaurus, scorer))
            for each, corpus in (
                (data, data.corpus),
                (data, sentences_as_documents(data.corpus)),
                (masc, masc.corpus),
            )
        )
        sure = [a.sense in data.gold[i] for i, a in on_raw_text.items() if a.score >= CONFIDENT]
        return {
            "Raw text: right, of all labelled words": percent(raw.overall.recall.value),
            "Raw text: F1": percent(raw.overall.f1.value),
            f"Raw text: answers scored {CONFIDENT} or more": percent(len(sure) / len(on_raw_text)),
            "Raw text: right, of those": percent(mean(sure)),
            "Raw text: calibration error": f"{raw.calibration_error:.3f}",
            "F1, each sentence alone": percent(alone.overall.f1.value),
            "F1 where the first sense is wrong": percent(given.not_first_sense.f1.value),
            "Calibration error": f"{given.calibration_error:.3f}",
            "F1 on MASC's held-out documents": percent(modern.overall.f1.value),
        }

    def cases(self) -> str:
        rows, nlp = [["file", "kind", "right", "of"]], pipeline("san")
        for name in CASE_FILES:
            cases = read_cases(Path("tests/data", f"{name}.jsonl"))
            right = Counter(case.kind for case in cases if case.is_met(nlp(case.text)))
            totals = Counter(case.kind for case in cases)
            rows += [[f"`{name}`", kind, str(right[kind]), str(totals[kind])] for kind in totals]
        return markdown_table(rows, text_columns=2)


if __name__ == "__main__":
    masc, *names = sys.argv[1:] or sys.exit(__doc__)
    parts = Figures(Path(masc)).parts
    if not set(names) <= set(parts):
        sys.exit(f"Name some of these parts, or none for all: {' '.join(parts)}")
    for name in names or parts:
        write_table(name, parts[name]())
