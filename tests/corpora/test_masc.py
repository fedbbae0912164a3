import tarfile

import pytest

from spacy_san_wsd.corpora.masc import is_held_out, read_masc
from spacy_san_wsd.corpora.tags import TAG_NAMES
from spacy_san_wsd.errors import MissingDataError
from spacy_san_wsd.evaluation.masc import load_masc
from tests.methods.generated import scratch_cache

SENSE_MAP = """\
/be\tbe%2:42:04::;2:42:03::
/shore\tbank%1:17:01::,riverside%1:17:00::,bank%2:35:00::
"""
DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<SimpleWsdDoc name="a">
  <word text="Banks" lemma="bank" pos="NOUN" sense="/shore" break_level="NO_BREAK"/>
  <word text="are" lemma="be" pos="VERB" sense="/be" break_level="SPACE_BREAK"/>
  <word text="steep" lemma="steep" pos="ADJ" sense="/unmapped" break_level="SPACE_BREAK"/>
  <word text=" " break_level="NO_BREAK"/>
  <word text="Yes" break_level="SENTENCE_BREAK"/>
  <word text="No" break_level="PARAGRAPH_BREAK"/>
</SimpleWsdDoc>
"""
NAMES = [f"written/letters/{letter}" for letter in "abcdefgh"]


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "clone"
    for name in [*(f"masc/{name}" for name in NAMES), "semcor/other"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.xml").write_text(DOCUMENT)
    (folder / "manual_map.txt").write_text(SENSE_MAP)
    return folder


def test_a_word_has_the_mapped_keys_of_its_own_lemma_and_tag(clone):
    corpus = read_masc(clone).select([0])
    assert corpus.words.tolist() == ["Banks", "are", "steep", "Yes", "No"]
    assert corpus.labels.tolist() == ["bank%1:17:01::", "be%2:42:04:: be%2:42:03::", "", "", ""]
    assert corpus.lemmas.tolist() == ["bank", "be", "", "", ""]
    assert corpus.sentence_offsets.tolist() == [0, 3, 4, 5]


@pytest.mark.parametrize("top", ["corpora-master", "."])
def test_an_archive_reads_as_its_folder_does(clone, tmp_path, top):
    with tarfile.open(tmp_path / "masc.tar.gz", "w:gz") as archive:
        archive.add(clone, top)
    corpus = read_masc(tmp_path / "masc.tar.gz")
    assert corpus.document_ids.tolist() == NAMES
    assert corpus.fingerprint == read_masc(clone).fingerprint


@pytest.mark.parametrize("name", ["absent", "clone/masc", "clone/manual_map.txt"])
def test_anything_else_is_refused_with_the_place_to_get_it(clone, tmp_path, name):
    with pytest.raises(MissingDataError, match="Give a clone of"):
        read_masc(tmp_path / name)


@scratch_cache()
def test_each_document_is_for_fitting_or_for_reporting_and_never_both(clone):
    held_out, fitting = (load_masc(clone, held_out=each) for each in (True, False))
    assert held_out.document_ids.tolist() == list(filter(is_held_out, NAMES))
    assert len(held_out.document_ids) == 3
    assert sorted(held_out.document_ids.tolist() + fitting.document_ids.tolist()) == NAMES
    assert [TAG_NAMES[tag] for tag in fitting.tags[:3]] == ["NOUN", "VERB", "ADJ"]
