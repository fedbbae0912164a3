import pytest

from spacy_san_wsd.corpora.evaluation_xml import read_evaluation_xml
from spacy_san_wsd.corpora.tags import TAG_NAMES
from spacy_san_wsd.errors import InputError

BANK = '<instance id="t0" lemma="bank" pos="NOUN">banks</instance>'


def corpus(words):
    return f'<corpus><text id="d0"><sentence id="s0">{words}</sentence></text></corpus>'


@pytest.fixture
def read(tmp_path):
    def read(xml, encoding="utf-8"):
        (tmp_path / "in.xml").write_bytes(xml.encode(encoding))
        return read_evaluation_xml(tmp_path / "in.xml")

    return read


def test_only_instances_are_labelled(read):
    found = read(corpus(f'<wf id="w" lemma="the" pos="DET">\n  The\n</wf>{BANK}'))
    assert found.words.tolist() == ["The", "banks"]
    assert found.lemmas.tolist() == ["the", "bank"]
    assert found.labels.tolist() == ["", "t0"]
    assert found.document_ids.tolist() == ["d0"]


@pytest.mark.parametrize("pos", ["NOUN", "noun", "NNS", "PROPN"])
def test_common_tag_sets_are_understood(read, pos):
    assert TAG_NAMES[read(corpus(BANK.replace("NOUN", pos))).tags[0]] == "NOUN"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_the_declared_encoding_is_used(read, encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
    assert read(declaration + corpus("<wf>café</wf>"), encoding).words.tolist() == ["café"]


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ("", "not well-formed"),
        (corpus(BANK)[:-3], "not well-formed"),
        ("<html/>", "<html> at the top"),
        (f"<corpus><sentence>{BANK}</sentence></corpus>", "<sentence> in <corpus>"),
        (corpus("<word>bank</word>"), "<word> in <sentence> s0"),
        (corpus(f"<wf>{BANK}</wf>"), "<instance> in <wf>"),
        (corpus(BANK + " of the river"), "'of the river' lies loose in <sentence>"),
        (corpus("the " + BANK), "'the' lies loose in <sentence>"),
        (corpus(BANK + BANK), "two instances have the id t0"),
        (corpus(BANK.replace('id="t0"', "")), "needs an id"),
        (corpus(BANK.replace("t0", "t 0")), "needs an id"),
        (corpus(BANK.replace("NOUN", "thing")), "t0 has pos='THING'"),
        ('<!DOCTYPE corpus [<!ENTITY a "bank">]>' + corpus("<wf>&a;</wf>"), "entity"),
        ('<!DOCTYPE corpus [<!ENTITY a SYSTEM "in.xml">]>' + corpus("<wf>&a;</wf>"), "entity"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(read, xml, message):
    with pytest.raises(InputError, match=rf"in\.xml.*{message}"):
        read(xml)
