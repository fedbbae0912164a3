"""Expressions, the words inside them, and what the scores mean on raw text."""

import pytest
from spacy.tokens import DocBin

from spacy_san_wsd.methods.names import METHODS

GUITAR = "She plays the bass guitar in a band."
RIVERS = (
    "The river flooded the valley last spring. Fishermen stood in the muddy stream all day. "
    "The water carried reeds and branches down to the lake."
)


def lemma(sense):
    return sense.partition("%")[0]


def by_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


@pytest.fixture(params=[lambda doc: doc, by_docbin], ids=["fresh", "docbin"])
def read(request, nlp):
    return lambda text: request.param(nlp(text))


def test_a_word_inside_an_expression_has_its_own_sense_too(read):
    doc = read(GUITAR)
    assert [lemma(t._.sense) for t in doc[3:5]] == ["bass_guitar", "bass_guitar"]
    assert [lemma(t._.word_sense) for t in doc[3:5]] == ["bass", "guitar"]
    assert all(t._.word_sense == t._.sense for t in (*doc[:3], *doc[5:]))
    assert [span.text for span in doc.spans["senses"]] == ["plays", "bass guitar", "band"]


def test_a_particle_has_no_sense_of_its_own(read):
    doc = read("She turned the lamp off.")
    assert [lemma(doc[i]._.sense) for i in (1, 4)] == ["turn_off", "turn_off"]
    assert [lemma(doc[i]._.word_sense) for i in (1, 4)] == ["turn", ""]
    assert [doc[i : i + 1]._.sense for i in (1, 4)] == [doc[1]._.sense, ""]


def test_each_of_the_docs_spans_has_its_tokens_attributes(read):
    doc = read(GUITAR)
    assert len(doc.spans["senses"]) == 3
    for span in doc.spans["senses"]:
        assert span._.sense == span.label_
        for name in ("sense", "sense_score", "synset", "supersense"):
            assert span._.get(name) == span[0]._.get(name)


def test_one_word_of_an_expression_as_a_span_has_its_own_sense(read):
    word = read(GUITAR)[4:5]
    assert (word._.sense, word._.supersense) == ("guitar%1:06:00::", "noun.artifact")
    assert word._.synset.name == "guitar.n.01"
    assert 0.5 < word._.sense_score != word[0]._.sense_score


@pytest.mark.parametrize("bounds", [(0, 1), (2, 5), (3, 6), (4, 6), (7, 9), (3, 3), (9, 9)])
def test_any_other_span_is_empty(read, bounds):
    span = read(GUITAR)[slice(*bounds)]
    assert (span._.sense, span._.sense_score, span._.synset, span._.supersense) == ("", 0, None, "")


def test_spans_are_found_in_whatever_order_the_user_has_put_them(nlp):
    doc = nlp(GUITAR)
    doc.spans["senses"] = sorted(doc.spans["senses"], key=len, reverse=True)
    assert lemma(doc[3:5]._.sense) == "bass_guitar"


def test_without_expressions_every_word_has_its_own_sense(nlp, plain):
    doc = nlp(f"{GUITAR} She turned the lamp off.")
    doc = by_docbin(plain.create_pipe("san_wsd", config={"expressions": False})(doc))
    found = [lemma(span.label_) for span in doc.spans["senses"]]
    assert found[:6] == ["play", "bass", "guitar", "band", "turn", "lamp"]
    assert all(t._.sense == t._.word_sense == doc[t.i : t.i + 1]._.sense for t in doc)
    assert doc[3:5]._.sense == ""


def test_a_lone_candidate_leaves_room_for_no_sense(nlp):
    [(sense, score)] = nlp("We crossed the river.")[3]._.sense_candidates
    assert sense == "river%1:17:00::"
    assert 0.9 < score < 1


@pytest.mark.parametrize(
    ("sentence", "sense", "rest"),
    [
        ("The bank raised the interest on its loans.", "bank%1:14:00::", RIVERS),
        (
            "The crane lifted steel beams onto the roof.",
            "crane%1:06:00::",
            "Herons waded in the marsh. The geese flew south. Ducks nested among the reeds.",
        ),
        (
            "The bat flew out of the cave to hunt insects.",
            "bat%1:05:00::",
            "The pitcher threw a curve. The batter hit a home run. The crowd cheered the team.",
        ),
        pytest.param(
            "The mouse nibbled the cheese in the trap.",
            "mouse%1:05:00::",
            "The computer has a new keyboard. Click the icon on the screen. The cursor moves.",
            marks=pytest.mark.xfail(strict=True, reason="the document still overrules this one"),
        ),
    ],
    ids=["bank", "crane", "bat", "mouse"],
)
def test_a_clear_sentence_holds_against_its_document(nlp, sentence, sense, rest):
    assert [doc[1]._.sense for doc in nlp.pipe([sentence, f"{sentence} {rest}"])] == [sense] * 2


def test_the_document_decides_what_the_sentence_leaves_open(nlp):
    money = "The loan was approved. Interest rates rose. She opened a savings account."
    docs = nlp.pipe(f"The bank was near. {rest}" for rest in (RIVERS, money))
    assert [doc[1]._.sense for doc in docs] == ["bank%1:17:01::", "bank%1:14:00::"]


@pytest.mark.parametrize("name", [name for name in METHODS if name != "san_encoder"])
def test_every_method_runs_on_raw_text(plain, name):
    component = plain.create_pipe("san_wsd", config={"method": name})
    doc, *others = component.pipe(plain.pipe([GUITAR, "", "Of the.", "Mrs Smith poured the tea."]))
    assert [lemma(span.label_) for span in doc.spans["senses"]] == ["play", "bass_guitar", "band"]
    assert lemma(doc[4]._.word_sense) == "guitar"
    assert [[span.text for span in each.spans["senses"]] for each in others] == [
        [],
        [],
        ["poured", "tea"],
    ]
    for token in (doc[1], doc[4], doc[7]):
        assert 0.5 < sum(score for _, score in token._.sense_candidates) <= 1
    # Nothing is left to score if no reading is likely enough.
    assert not component(plain("Mrs Smith"))[1]._.sense


class Spy:
    def prepare(self, knowledge):
        self.keys = knowledge.thesaurus.senses.keys
        return self

    def score(self, batch):
        self.batch = batch
        return 1 + 0 * batch.fit


def test_a_users_method_sees_one_target_for_each_word_and_how_well_each_entry_fits(plain):
    component, spy = plain.create_pipe("san_wsd", config={"method": "first_sense"}), Spy()
    component.method = spy
    component(plain("He put his glasses on the bass guitar."))
    batch = spy.batch
    texts = list(map(batch.text, range(len(batch))))
    assert texts == ["put", "glasses", "bass guitar", "bass", "guitar"]
    assert batch.is_context.tolist() == [True, True, True, False, False]
    senses, fit = batch.candidates[1].tolist(), batch.fit[batch.candidates.span(1)].tolist()
    by_lemma = {lemma(spy.keys[sense]): value for sense, value in zip(senses, fit, strict=True)}
    assert by_lemma["glass"] < by_lemma["glasses"] == 0
