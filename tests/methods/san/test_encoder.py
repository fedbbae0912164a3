"""`san_encoder` with the real model, on a small thesaurus."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_san_wsd.errors import MissingDataError, MissingExtraError
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.probabilities import probabilities, winners
from spacy_san_wsd.methods.san import SanEncoder
from spacy_san_wsd.methods.san.encoder import files
from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.usage import Usage
from spacy_san_wsd.thesaurus.readers.extra_senses import extend
from tests.methods.generated import scratch_cache
from tests.tiny import batch_of, corpus_of, synset, thesaurus_of

BIRDS = Path(__file__).parents[2] / "data" / "birds.xml"
TINY = thesaurus_of(
    synset("firm", "bank", "an institution that lends money", count=1),
    synset("shore", "bank", "land beside a river", count=1, examples=["the bank was steep"]),
)
LABELLED = "the bank%firm closed . we camped on the bank%shore"
# They share no word with the glosses.
MONEY, WATER = "the bank approved my mortgage", "ducks swam to the muddy bank"


@pytest.fixture(scope="module")
def model():
    return files.model_files(files.DEFAULT_MODEL, files.DEFAULT_ONNX_FILE, download=True)


@pytest.fixture(scope="module")
def scorer(model):
    with scratch_cache():
        return prepared()


def prepared(thesaurus=TINY, **settings):
    knowledge = Knowledge(thesaurus, TINY, lambda: corpus_of(TINY, LABELLED))
    return SanEncoder(**settings).prepare(knowledge)


def chosen(scorer, *documents):
    thesaurus = scorer.network.thesaurus
    batch = batch_of(thesaurus, *documents)
    senses = batch.candidates.values[winners(batch, probabilities(scorer, batch))]
    return [thesaurus.senses.keys[sense] for sense in senses]


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[encoder\]"):
        prepared()


def test_a_missing_model_is_named_and_never_fetched(tmp_path):
    with pytest.raises(MissingDataError, match="hf download nobody/nothing"):
        prepared(model="nobody/nothing")
    with pytest.raises(MissingDataError, match=r"has no onnx/model_quantized\.onnx"):
        prepared(model=str(tmp_path))


@pytest.mark.heavy
def test_the_encoder_helps_to_tell_senses_apart(scorer):
    assert chosen(scorer, MONEY, WATER) == ["bank%firm", "bank%shore"]
    firm, shore = scorer.explain(batch_of(TINY, MONEY), 0)
    assert firm.parts["encoder"] > shore.parts["encoder"]
    odds = np.exp([sum(account.parts.values()) for account in (firm, shore)])
    assert odds / odds.sum() == pytest.approx(probabilities(scorer, batch_of(TINY, MONEY)))


@pytest.mark.heavy
def test_a_documents_scores_ignore_its_batch(scorer):
    documents = [MONEY, f"{WATER} . a bank", "", "a loan from the other bank"]
    alone = [probabilities(scorer, batch_of(TINY, document)) for document in documents]
    assert np.array_equal(probabilities(scorer, batch_of(TINY, *documents)), np.concatenate(alone))


@pytest.mark.heavy
def test_no_word_of_an_overlong_sentence_is_lost(model):
    words = ["unpronounceableness", "[SEP]", "bank"] * 400
    reading = Encoder(model).encode([words, ["short"]])
    assert np.linalg.norm(reading.words, axis=1) == pytest.approx(np.ones(len(words) + 1), abs=1e-4)


@pytest.mark.heavy
@scratch_cache()
def test_a_users_sense_gets_its_vector_from_its_definition(model):
    line = {"id": "x", "lemmas": ["bank"], "pos": "NOUN", "definition": "a tilt of an aircraft"}
    scorer = prepared(extend(TINY, json.dumps(line).encode(), "terms"))
    assert chosen(scorer, "the pilot put the jet into a sharp bank", MONEY) == ["x", "bank%firm"]


@pytest.mark.heavy
@scratch_cache()
def test_it_can_be_taught(scorer):
    knowledge = Knowledge.of(TINY, lambda: corpus_of(TINY, LABELLED))
    taught = SanEncoder().learn(scorer, knowledge, Usage(clues={1: {"zorb"}}))
    assert chosen(scorer, "the bank zorb") == ["bank%firm"]
    assert chosen(taught, "the bank zorb") == ["bank%shore"]
    assert chosen(taught, MONEY) == ["bank%firm"]


@pytest.mark.heavy
@scratch_cache()
def test_an_interrupted_build_resumes(model, monkeypatch):
    encode, read = Encoder.encode, []

    def interrupted_once(self, sentences):
        read.append(sentences)
        if len(read) == 2:
            raise KeyboardInterrupt
        return encode(self, sentences)

    monkeypatch.setattr(Encoder, "encode", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        prepared()
    scorer = prepared()
    assert [read.count(part) for part in read] == [1, 2, 2, 1]
    assert chosen(scorer, WATER) == ["bank%shore"]


@pytest.mark.heavy
def test_a_model_from_a_folder_in_a_saved_pipeline_and_in_workers(model, tmp_path):
    for file in (model.onnx, model.tokenizer):
        shutil.copy(file, tmp_path)
    method = {
        "@misc": "san_wsd.san_encoder.v1",
        "model": str(tmp_path),
        "onnx_file": model.onnx.name,
    }
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd", config={"method": method, "thesaurus": str(BIRDS)})
    texts = ["A crane hoisted the cargo.", "The crane flapped its wings."] * 2

    def candidates(docs):
        return [doc[1]._.sense_candidates for doc in docs]

    expected = candidates(map(nlp, texts))
    assert [ranked[0][0] for ranked in expected[:2]] == ["crane-machine", "crane-bird"]
    nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load(tmp_path / "saved")
    loaded.get_pipe("san_wsd").load()
    in_workers = candidates(loaded.pipe(texts, n_process=2, batch_size=1))
    assert [list(map(tuple, ranked)) for ranked in in_workers] == list(map(list, expected))


@pytest.mark.parametrize(("given", "used"), [(None, "1"), ("0", "0")])
def test_telemetry_is_off_unless_the_user_says_otherwise(monkeypatch, given, used):
    monkeypatch.setattr(os, "environ", {"ORT_DISABLE_TELEMETRY": given} if given else {})
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError):
        Encoder(None)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == used


def test_the_default_model_is_asked_for_at_one_revision(monkeypatch):
    def download(model, name, revision=None, **_):
        return f"{revision}/{name}"

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    found = files.model_files(files.DEFAULT_MODEL, files.DEFAULT_ONNX_FILE)
    assert re.fullmatch("[0-9a-f]{40}", found.onnx.parts[0])
