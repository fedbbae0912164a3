"""What users stored with a released version opens, whole."""

import json
import os
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from tests.pipeline.samples import senses


@pytest.fixture(scope="module")
def released(require):
    folder = os.environ.get("SAN_WSD_TEST_RELEASED")
    require(folder, "needs what 115fc16 saved: point SAN_WSD_TEST_RELEASED at it")
    return Path(folder, "115fc16")


def test_a_tiny_pipeline_of_format_1():
    nlp = spacy.load(Path(__file__).parents[1] / "data" / "format-1", exclude=["tokenizer"])
    doc = nlp(Doc(nlp.vocab, ["geese", "emu"], tags=["NNS", "NN"], sent_starts=[True, False]))
    assert senses(doc) == ["goose-bird", "local:emu"]
    assert doc[1]._.synset.definition == "a large bird that cannot fly"


def test_the_released_pipeline(released, wordnet, tmp_path):
    nlp = spacy.load("en_core_web_sm")
    wsd = nlp.add_pipe("san_wsd", source=spacy.load(released / "pipeline"))
    assert len(wsd.thesaurus.senses) == len(wordnet.senses) + 2
    found = senses(nlp("The node agent sat on the bank of the river."))
    assert (found[1], found[6]) == ("local:kubelet", "bank%1:17:01::")
    wsd.to_disk(tmp_path)
    for file in (released / "pipeline" / "san_wsd").glob("*[zl]"):
        assert (tmp_path / file.name).read_bytes() == file.read_bytes()
    assert "Princeton" in (tmp_path / "thesaurus.LICENSE").read_text()


def test_the_released_docs(released):
    nlp = spacy.load(released / "pipeline")
    docs = DocBin().from_disk(released / "docs.spacy").get_docs(nlp.vocab)
    for doc, expected in zip(docs, json.loads((released / "docs.json").read_bytes()), strict=True):
        tokens = [
            [t.text, t._.sense, t._.sense_score, t._.supersense, [*map(list, t._.sense_candidates)]]
            for t in doc
        ]
        assert tokens == expected["tokens"]
        assert [[s.start, s.end, s.label_] for s in doc.spans["senses"]] == expected["spans"]
        assert all(t._.sense in t._.synset.senses for t in doc if t._.sense)
        assert all(t._.coarse_score >= t._.sense_score - 1e-6 for t in doc)
