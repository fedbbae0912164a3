"""How usage notes are used, with a few made for a tiny thesaurus."""

import json

import numpy as np
import pytest

from spacy_san_wsd.corpora import usage
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import METHODS, method_named
from spacy_san_wsd.methods.probabilities import probabilities
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.notes import UNRATED, load_ratings
from spacy_san_wsd.thesaurus.readers.extra_senses import extend
from tests.methods.generated import scratch_cache
from tests.tiny import batch_of, corpus_of, synset, thesaurus_of

TINY = thesaurus_of(
    synset("firm", "bank", "a business", count=1),
    synset("shore", "bank", "a slope", count=1),
    synset("building", "bank", "a house"),
    synset("row", "bank", "a line"),
    synset("stream", "river"),
    synset("bird", "heron"),
    synset("cash", "money"),
)
NOTES = """\
bank%firm\t3\ta\tThe [bank] lent it. | Money left the [bank].\tloan money
bank%shore\t2\tb\tA heron stood on the [bank]. | They fished from the muddy [bank].\triver reeds
bank%building\t0\ta
bank%elsewhere\t1\tc\tA [bank] of cloud. | A [bank] of fog.\tsky
"""


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.setattr(usage, "NOTES_FOLDER", tmp_path)
    (tmp_path / "notes.tsv").write_text(NOTES)
    usage.notes_hash.cache_clear()
    with scratch_cache():
        yield tmp_path / "notes.tsv"
    usage.notes_hash.cache_clear()


def knowledge_of(thesaurus=TINY):
    return Knowledge(thesaurus, TINY, lambda: corpus_of(TINY, "the bank%firm . the bank%shore"))


def scores(method, text):
    return probabilities(method.prepare(knowledge_of()), batch_of(TINY, text))


def test_notes_are_matched_by_key_and_any_other_sense_is_unrated():
    line = {"id": "x", "lemmas": ["bank"], "pos": "NOUN", "definition": "a tilt"}
    table = load_ratings(knowledge_of(extend(TINY, json.dumps(line).encode(), "terms")))
    assert table.ratings.tolist() == [3, 2, 0, *[UNRATED] * 5]
    assert table.groups.tolist() == [0, 1, 0, 3, 4, 5, 6, 7]


def test_a_clue_word_counts_double_and_fades_with_distance():
    model = San().prepare(knowledge_of())
    context = Context(batch_of(TINY, "bank heron river . money"), model.network)
    [clues] = model.groups["clues"].measure(context)
    assert clues[:4] == pytest.approx([0, 1 + 2 * 2**-0.25, 0, 0])


def test_the_notes_sentences_are_labelled_uses_unless_they_are_switched_off():
    [on, off] = (scores(San(without=each), "the muddy bank") for each in ([], ["note_sentences"]))
    assert on[1] > off[1]


@pytest.mark.parametrize("name", [name for name in METHODS if name != "san_encoder"])
def test_only_the_default_changes_with_the_notes(notes, name):
    with_notes = scores(method_named(name), "heron river bank")
    notes.write_text("")
    usage.notes_hash.cache_clear()
    with scratch_cache():
        without = scores(method_named(name), "heron river bank")
    assert np.array_equal(with_notes, without) == (name != "san")
