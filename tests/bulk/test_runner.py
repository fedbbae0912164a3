import unicodedata
import weakref
from functools import partial

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_san_wsd.bulk import layout
from spacy_san_wsd.bulk import runner as module
from spacy_san_wsd.bulk.layout import tag
from spacy_san_wsd.bulk.rows import rows
from spacy_san_wsd.bulk.runner import Runner
from spacy_san_wsd.errors import MissingDataError

TEXT = "Mary Smith didn't sit on the bank of the river. She ate ice cream and cast her line."
WRAPPED = (
    "\n " + TEXT.replace(" S", "\r\nS").replace("ice ", "ice \n").replace(" of", "\tof") + "\n"
)


@pytest.fixture(scope="module")
def runner():
    return Runner("en_core_web_sm", {})


def senses(runner, text):
    return [(row.sense, row.score) for part in next(runner.annotate([text])) for row in rows(part)]


def analysis(doc):
    return [
        (t.text, t.tag_, t.pos_, t.lemma_, str(t.morph), t.dep_, t.head.text, t.ent_iob_)
        for t in doc
        if not t.is_space
    ], [sentence.text.split() for sentence in doc.sents]


def test_layout_changes_no_tag_and_the_text_is_kept(runner):
    (doc,) = tag(runner.nlp, [WRAPPED])
    assert doc.text == WRAPPED
    assert analysis(doc) == analysis(runner.nlp(TEXT))
    assert senses(runner, WRAPPED) == senses(runner, TEXT) != []


@pytest.mark.parametrize(
    "retype",
    [
        partial(unicodedata.normalize, "NFD"),
        lambda text: text.replace("'", "’"),
        lambda text: "\ufeff" + text.replace("prices", "\x1b[31mprices\x1b[0m") + "\0",
        lambda text: '<p class="a">' + text.replace("prices", "<b>prices</b>") + "&nbsp;<br /><BR>",
    ],
    ids=["separate accents", "curly quotes", "control codes", "stray tags"],
)
def test_typography_changes_no_sense(runner, retype):
    text = "The café-bar raised its prices, didn't it? Ask the owner"
    assert senses(runner, retype(text)) == senses(runner, text) != []


@given(st.text("ae\u0301\u0344’ \n\0\x1b[m\ufeff\u0958"))
def test_any_text_is_kept_as_it_is_written(runner, text):
    assert next(next(runner.annotate([text]))).doc.text == text


def test_a_blank_line_ends_a_sentence_with_no_parser_too():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    (doc,) = tag(nlp, ["\nA title\n \nIt runs\non. It ends."])
    assert [s.text.strip() for s in doc.sents] == ["A title", "It runs\non.", "It ends."]


def test_a_pipeline_that_merges_tokens_still_works(runner):
    runner.nlp.add_pipe("merge_entities")
    try:
        (doc,) = tag(runner.nlp, ["Mary Smith sat on\nthe bank."])
    finally:
        runner.nlp.remove_pipe("merge_entities")
    assert (doc[0].text, doc[-2].tag_) == ("Mary Smith", "NN")


def test_a_book_is_split_with_true_offsets(runner, monkeypatch):
    monkeypatch.setattr(runner.nlp, "max_length", 1000)
    book = f"{TEXT}\r\n\r\n" * 30
    parts = list(next(runner.annotate([book])))
    found = [row for part in parts for row in rows(part)]
    assert len(parts) == 3
    assert all(book[row.start : row.end] == row.text for row in found)
    assert [row.lemma for row in found].count("river") == 30


def test_a_long_doc_is_tagged_in_parts_and_stays_whole(runner, monkeypatch):
    doc = runner.nlp.make_doc(f"{TEXT}\n\n" * 6)
    monkeypatch.setattr(layout, "PART_WORDS", 20)
    monkeypatch.setattr(runner.nlp, "max_length", 100)
    (tagged,) = tag(runner.nlp, [doc])
    assert tagged is doc
    assert analysis(tagged) == tuple(each * 6 for each in analysis(runner.nlp(TEXT)))


@pytest.mark.parametrize("odd", ["", " \n", "\ud83d", "=" * 50_000], ids=lambda t: ascii(t[:3]))
def test_odd_text_has_no_senses_and_harms_no_other(runner, odd):
    assert senses(runner, odd) == []
    assert senses(runner, f"The river {odd}")[0][0] == "river%1:17:00::"


def test_a_runner_is_shared_until_it_is_full_and_then_freed(monkeypatch):
    monkeypatch.setattr(module, "NEW_STRINGS", 20)
    shared = partial(module.shared_runner, "en_core_web_sm", {"method": "first_sense"})
    first = weakref.ref(shared().nlp)
    assert shared().nlp is first()
    senses(shared(), " ".join(f"zz{number}" for number in range(30)))
    assert "zz7" not in shared().nlp.vocab.strings
    assert first() is None


def test_a_saved_pipeline_keeps_the_settings_that_are_not_given(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("san_wsd", name="wsd", config={"method": "first_sense", "pos": ["VERB"]})
    nlp.to_disk(tmp_path)
    component = Runner(str(tmp_path), {"method": None, "min_score": 0.5}).component
    assert type(component.method).__name__ == "FirstSense"
    assert (component.pos, component.min_score) == (("VERB",), 0.5)


def test_a_missing_model_names_the_remedy():
    with pytest.raises(MissingDataError, match="python -m spacy download en_absent"):
        Runner("en_absent", {})
