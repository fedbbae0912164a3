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
from spacy_san_wsd.methods.san.meanings import load_groups
from spacy_san_wsd.methods.san.notes import UNRATED, load_ratings
from spacy_san_wsd.methods.usage import Usage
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


def test_a_sense_with_no_note_and_the_users_own_keep_out_of_unlike_groups():
    line = {"id": "x", "lemmas": ["bank"], "pos": "NOUN", "definition": "a business"}
    groups = load_groups(knowledge_of(extend(TINY, json.dumps(line).encode(), "terms")))
    assert groups.tolist() == [0, 1, 0, 3, 4, 5, 6, 7]


def test_a_sense_is_supported_by_the_others_of_its_group_in_the_same_use():
    model = San().prepare(knowledge_of())
    context = Context(batch_of(TINY, "bank bank"), model.network)
    logits = np.log([6, 5, 2, 1, 1, 5, 1, 1])
    assert np.exp(model.group_support(context, logits)) == pytest.approx(
        [8 / 6, 1, 8 / 2, 1, 2, 1, 2, 1]
    )


def test_the_support_of_a_group_evens_out_its_members_and_can_be_switched_off():
    on, off = (scores(San(without=each), "bank") for each in ([], ["coarse_group"]))
    assert 1 < on[0] / on[2] < off[0] / off[2]
    assert on[0] + on[2] > off[0] + off[2]
    assert on[1] / on[3] == pytest.approx(off[1] / off[3])


def test_teaching_one_sense_gives_nothing_to_its_group():
    knowledge, batch = knowledge_of(), batch_of(TINY, "bank money")
    plain = San().prepare(knowledge)
    taught = San().learn(plain, knowledge, Usage(shares={0: 0.99}))
    gains = (taught.score(batch) / plain.score(batch))[:4]
    assert gains[0] > 1 > gains[2] == pytest.approx(gains[3], rel=1e-4)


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
