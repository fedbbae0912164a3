import json
import re
from pathlib import Path

import numpy as np
import pytest

from reproduce import __main__ as command
from reproduce.page import with_tables
from reproduce.tasks import Task, paired_test
from spacy_san_wsd.corpora.corpus import CorpusBuilder, Word
from spacy_san_wsd.evaluation.sets import EvaluationSet
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN
from tests.methods.generated import scratch_cache
from tests.tiny import corpus_of, synset, thesaurus_of

PAGE = Path(__file__).parents[2] / "docs/papers.md"
THESAURUS = thesaurus_of(
    synset("firm", "bank", "keeps money"),
    synset("shore", "bank", "beside water", also="stream"),
    synset("stream", "river", "flowing water"),
    synset("run", "run", pos=1),
    synset("wet", "wet", pos=2),
    synset("far", "far", pos=3),
)
TEXT = "bank%shore river%stream run%run wet%wet far%far"


def test_marks_tell_a_tie_from_a_win_and_skip_unlabelled_words():
    corpus = corpus_of(THESAURUS, "bank%shore bank bank%shore river%stream")
    task = Task.of(corpus, THESAURUS, lambda word: corpus.labels[word].split())
    marks = task.marks(np.array([1, 1, 0, 1, 0, 1, 1.0]))
    assert marks.right.tolist() == [0, 1, 1]
    assert marks.drawn.tolist() == [0.5, 1, 1]
    assert marks.tied.tolist() == [True, False, False]


def test_the_paired_test_counts_only_disagreements():
    first, second = np.array([1, 1, 1, 1, 1, 1, 0.0]), np.array([0, 0, 0, 0, 0, 1, 0.0])
    assert paired_test(first, second) == (5, 0, pytest.approx(2 / 2**5))
    assert paired_test(first, first) == (0, 0, 1)


def test_only_the_tables_of_a_page_are_replaced():
    page = "Before\n<!-- table: a -->\nold\n<!-- end -->\nAfter"
    assert with_tables(page, {"a": r"\* new"}) == page.replace("old", "\n\\* new\n")


def tiny_semcor():
    builder = CorpusBuilder()
    for name in ("brown1/a", "brown2/b", "brownv/c"):
        builder.start_document(name)
        builder.add_sentence(
            [
                Word("bank", "bank", NOUN, "bank%shore"),
                Word("river", "river", NOUN, "river%stream"),
                Word("River", "", NOUN, "person%name"),
            ]
        )
    return builder.build()


@scratch_cache()
def test_the_command_fills_in_every_table_and_figure_of_the_page(tmp_path, monkeypatch, capsys):
    corpus = corpus_of(THESAURUS, TEXT, TEXT, TEXT)
    gold = {label: (label,) for label in TEXT.split()}
    monkeypatch.setattr(command, "load_set", lambda name, _: EvaluationSet(name, corpus, gold))
    monkeypatch.setattr(command, "load_thesaurus", lambda: THESAURUS)
    monkeypatch.setattr(Knowledge, "corpus", tiny_semcor())
    monkeypatch.chdir(tmp_path)
    page = tmp_path / "docs/papers.md"
    page.parent.mkdir()
    page.write_bytes(PAGE.read_bytes())

    command.reproduce()

    tables = json.loads((tmp_path / "metrics/papers/tables.json").read_text())
    text = page.read_text(encoding="utf-8")
    assert set(re.findall(r"<!-- table: (\S+) -->", text)) == set(tables)
    assert [(page.parent / image).is_file() for image in re.findall(r"\((\S+png)\)", text)] == [
        1,
        1,
    ]
    assert tables["san-table-1"][2][:2] == ["polysemous", "3 [813]"]
    assert [row[1] for row in tables["irad-nouns"][1:]] == ["2", "2", "2", "0"]
    assert tables["irad-table-3"][-1][:3] == ["total", "4", "100.0 [78.13]"]
    assert ["first_sense \\*", "50.0", "50.0", "50.0", "0.0", "66.7"] in tables["irad-readings"]
    assert "100.0 [49.28]" in text
    assert "100%" in capsys.readouterr().err
