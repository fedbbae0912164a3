import gzip
import sys
from pathlib import Path

import pytest
import spacy

from spacy_san_wsd.errors import InputError, MissingExtraError
from spacy_san_wsd.methods.names import METHODS
from spacy_san_wsd.pipeline.synset import synset_at, synset_of
from spacy_san_wsd.thesaurus.load import load_notice, load_thesaurus
from spacy_san_wsd.thesaurus.readers.lmf import read_lexicon, sense_key, thesaurus_of

BIRDS = Path(__file__).parents[1] / "data" / "birds.xml"


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_core_web_sm")


def read_lmf(path):
    return thesaurus_of(read_lexicon(path), path)


def test_a_lexicon_keeps_its_own_ids():
    birds = read_lmf(BIRDS)
    assert birds.senses.keys.tolist() == ["crane-machine", "crane-bird", "goose-bird", "beam"]
    hoist, wader = synset_at(birds, 0), synset_at(birds, 1)
    assert (hoist.ili, wader.ili) == ("", "i1")
    assert [other.lemmas for other in wader.related("also")] == [("goose",)]
    (bird,) = wader.related("hypernym")
    assert wader.is_a(bird)
    assert len(bird.related("hyponym")) == 2


@pytest.mark.parametrize("method", [name for name in METHODS if name != "san_encoder"])
def test_every_method_works_with_no_counts_or_known_keys(nlp, method):
    component = nlp.create_pipe("san_wsd", config={"method": method, "thesaurus": str(BIRDS)})
    doc = component(nlp("Two geese flew past the crane."))
    assert doc[1]._.sense == "goose-bird"
    assert {sense for sense, _ in doc[5]._.sense_candidates} == {"crane-bird", "crane-machine"}
    if method in ("san", "san_wordnet"):
        assert doc[5]._.sense == "crane-bird"


def test_gzip_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    saved = tmp_path / "birds.xml.gz"
    saved.write_bytes(gzip.compress(BIRDS.read_text().replace("\n", "\r\n").encode("utf-8-sig")))
    assert read_lmf(saved).fingerprint == read_lmf(BIRDS).fingerprint


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</Lexicon>", "", "line"),
        ('synset="girder"', 'synset="rafter"', "rafter"),
        ('target="bird"', 'target="fowl"', "fowl"),
        ('id="goose-bird"', 'id="crane-bird"', "crane-bird"),
        ('language="en"', 'language="es"', "English only"),
        ('writtenForm="goose"', "", "WN-LMF"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, old, new, message):
    broken = tmp_path / "broken.xml"
    broken.write_text(BIRDS.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_lmf(broken)


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "wn", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[lmf\]"):
        read_lmf(BIRDS)


@pytest.mark.parametrize(
    ("sense_id", "written", "key"),
    [
        ("oewn-bank__1.17.01..", "bank", "bank%1:17:01::"),
        ("oewn--ap-s_gravenhage__1.15.00..", "'s_Gravenhage", "'s_gravenhage%1:15:00::"),
        ("oewn-a.m.__5.00.00.in-sp-time.00", "a.m.", "a.m.%5:00:00:in_time:00"),
        ("omw-en-bank-09213565-n", "bank", "omw-en-bank-09213565-n"),
    ],
)
def test_sense_keys(sense_id, written, key):
    assert sense_key(sense_id, written) == key


def test_a_sense_key_in_dc_identifier_is_used_and_docs_with_the_ids_still_open(tmp_path):
    keyed = tmp_path / "keyed.xml"
    attributes = 'id="crane-bird" dc:identifier="crane%1:05:00::"'
    keyed.write_text(
        BIRDS.read_text().replace('id="crane-bird"', attributes).replace('"birds"', '"k"')
    )
    assert load_thesaurus(str(keyed)).senses.keys.tolist()[:2] == [
        "crane-machine",
        "crane%1:05:00::",
    ]
    stored_identity = read_lmf(BIRDS).identity.replace("birds", "k")
    assert synset_of(stored_identity, "crane-bird").ili == "i1"


def test_the_notice_names_the_licence():
    assert "license: MIT\n" in load_notice(str(BIRDS))
