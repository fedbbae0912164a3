import json
from pathlib import Path

import pytest
import spacy

from spacy_san_wsd.evaluation.cases import read_cases
from tests.candidates.cases import LINES, faults, text_of

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("real-text.jsonl").read_text("utf-8").splitlines()
]


def check(nlp, case):
    token = [token for token in nlp(case["text"]) if token.text == case["word"]][case["nth"] - 1]
    if not case["by_context"]:
        assert token._.sense.partition("%")[0] in (case["lemmas"] or [""]), case["text"]
    if case["senses"]:
        assert set(case["senses"]) & set(dict(token._.sense_candidates)), case["text"]


def missed(docs):
    return {
        line: found for line, doc in zip(LINES, docs, strict=True) if (found := faults(line, doc))
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}-{case['word']}")
def test_real_text(nlp, case):
    check(nlp, case)


@pytest.mark.parametrize(("method", "most"), [("san", 36), ("first_sense", 61)])
def test_more_cases(plain, method, most):
    """The weights are learnt, so a few of any such cases are missed."""
    component = plain.create_pipe("san_wsd", config={"method": method})
    assert len(missed(component.pipe(plain.pipe(map(text_of, LINES))))) <= most


@pytest.mark.parametrize(
    ("name", "least"),
    [("obvious", 57), ("reported", 36), ("blind/obvious", 287), ("blind/readings", 120)],
)
def test_the_files_of_cases(nlp, name, least):
    cases = read_cases(Path(__file__).parents[1] / "data" / f"{name}.jsonl")
    docs = nlp.pipe(case.text for case in cases)
    assert sum(case.is_met(doc) for case, doc in zip(cases, docs, strict=True)) >= least


@pytest.mark.parametrize("splitter", ["senter", "sentencizer"])
def test_real_text_without_the_parser(splitter):
    nlp = spacy.load("en_core_web_sm", exclude=["parser"])
    nlp.enable_pipe(splitter) if splitter == "senter" else nlp.add_pipe(splitter)
    nlp.add_pipe("san_wsd")
    for case in CASES:
        check(nlp, case)


@pytest.mark.heavy
def test_real_text_with_the_medium_model(require):
    require(spacy.util.is_package("en_core_web_md"), "needs en_core_web_md")
    nlp = spacy.load("en_core_web_md")
    nlp.add_pipe("san_wsd")
    for case in CASES:
        check(nlp, case)
