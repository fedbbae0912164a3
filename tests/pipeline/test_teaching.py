import json
import pickle

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin, Span
from spacy.training import Example

from spacy_san_wsd.errors import InputError, SettingError
from tests.pipeline.samples import senses

BIOLOGY, BATTERY, PRISON = "cell%1:03:00::", "cell%1:06:00::", "cell%1:06:01::"
VAGUE = "The cell was replaced."
BATTERIES = [
    f"The [cell] {rest}."
    for rest in (
        "was charged overnight",
        "lost capacity",
        "was tested",
        "sits in the pack",
        "failed after a year",
        "was welded in place",
        "got warm",
        "is sealed",
        "was shipped",
        "swelled",
    )
]


@pytest.fixture
def taught(plain, tmp_path):
    def make(*lines, **config):
        path = tmp_path / "usage.jsonl"
        path.write_text("\n".join(map(json.dumps, lines)))
        return plain.create_pipe("san_wsd", config={"usage": str(path), **config})

    return make


@pytest.fixture
def sense(plain):
    return lambda wsd, text, word="cell": (
        next(t for t in wsd(plain(text)) if word in t.text)._.sense
    )


def examples_of(nlp, marked, key):
    examples = []
    for text in marked:
        bare = text.replace("[", "").replace("]", "")
        reference = nlp.make_doc(bare)
        reference.spans["senses"] = [reference.char_span(text.index("["), text.index("]") - 1, key)]
        examples.append(Example(nlp.make_doc(bare), reference))
    return examples


@pytest.mark.parametrize("fields", [{"share": 0.95}, {"examples": BATTERIES}])
def test_teaching_decides_a_vague_use_and_leaves_a_clear_one(nlp, taught, sense, fields):
    assert nlp(VAGUE)[1]._.sense != BATTERY
    wsd = taught({"sense": BATTERY, **fields})
    assert sense(wsd, VAGUE) == BATTERY
    assert sense(wsd, "The guard locked the prisoner in a jail cell.", "cell") != BATTERY
    assert sense(wsd, "The nucleus and the membrane of a living cell hold proteins.") == BIOLOGY


def test_a_clue_needs_no_entry_and_may_be_inflected(taught, sense):
    wsd = taught({"sense": BATTERY, "clues": ["NMC811", "pouches"]})
    assert sense(wsd, "The NMC811 cell was replaced.") == BATTERY
    assert sense(wsd, "The cell in the pouch was replaced.") == BATTERY
    assert sense(wsd, VAGUE) != BATTERY


def test_one_wrong_example_among_ten_flips_no_clear_case(taught, sense):
    wrong = "The guard locked the prisoner in his [cell]."
    wsd = taught({"sense": BATTERY, "examples": [*BATTERIES[:9], wrong]})
    assert sense(wsd, "The warden moved the inmate to another cell in the prison.") == PRISON


def test_other_words_keep_their_senses(nlp, plain, taught):
    text = "She sat on the bank of the river and turned the radio off."
    wsd = taught({"sense": BATTERY, "share": 1, "examples": BATTERIES})
    scores = [[token._.sense_candidates for token in doc] for doc in (nlp(text), wsd(plain(text)))]
    assert scores[0] == scores[1]


def test_a_name_can_be_taught_in_lower_case(taught, sense):
    wsd = taught({"sense": "java%1:10:00::", "share": 0.95})
    assert sense(wsd, "java memory leak", "java") == "java%1:10:00::"


def test_the_users_own_sense_is_taught_for_each_of_its_lemmas(taught, sense, extra_senses):
    lines = [
        {"sense": "local:python", "share": 0.99},
        {"sense": "local:kubelet", "examples": ["Restart the [node agents] now [1]."]},
    ]
    assert (
        sense(taught(*lines, extra_senses=extra_senses), "I like python.", "py") == "local:python"
    )


def test_the_explanation_credits_the_clue(plain, taught):
    wsd = taught({"sense": BATTERY, "clues": ["pouch"], "examples": BATTERIES[:2]})
    explanation = wsd.explain(plain("The cell in the pouch was replaced.")[1])
    factors = explanation.comparison.factors
    assert max((f for f in factors if f.tokens), key=lambda f: f.amount).label == "pouch"
    assert sum(f.amount for f in factors) == pytest.approx(explanation.comparison.margin, abs=0.05)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"sense": "cell%9", "share": 0.1}, "unknown sense"),
        ({"sense": BIOLOGY, "examples": ["The [bank] closed."]}, "not a sense of 'bank'"),
        ({"sense": BIOLOGY, "examples": ["The cell grew."]}, "square brackets"),
        ({"sense": BIOLOGY, "share": 0.5}, "add up to 1.1"),
        ({"sense": BATTERY, "share": 0.2}, "another share"),
        ({"sense": BIOLOGY, "share": 95}, "from 0 to 1"),
        ({"sense": BIOLOGY, "example": ["A [cell]."]}, "Rename it 'examples'"),
        ({"sense": BIOLOGY}, "teaches nothing"),
    ],
)
def test_a_fault_is_reported_with_its_line(taught, line, message):
    with pytest.raises(InputError, match=f"usage.jsonl, line 2: .*{message}"):
        taught({"sense": BATTERY, "share": 0.6}, line).load()


def test_a_method_that_cannot_learn_says_so(plain, taught):
    with pytest.raises(SettingError, match="cannot learn"):
        taught({"sense": BATTERY, "share": 0.6}, method="irad")
    wsd = plain.create_pipe("san_wsd", config={"method": "first_sense"})
    with pytest.raises(SettingError, match="cannot learn"):
        wsd.initialize(lambda: examples_of(plain, BATTERIES, BATTERY))


def test_what_was_taught_is_saved_and_pickled(plain, taught, sense, tmp_path):
    wsd = taught({"sense": "java%1:10:00::", "share": 0.95})
    wsd.initialize(lambda: examples_of(plain, BATTERIES, BATTERY))
    wsd.initialize(lambda: [Example(plain.make_doc("No senses."), plain.make_doc("No senses."))])
    wsd.to_disk(tmp_path / "saved")
    (tmp_path / "usage.jsonl").rename(tmp_path / "gone")
    fresh = spacy.blank("en").create_pipe(
        "san_wsd", config={"usage": str(tmp_path / "usage.jsonl")}
    )
    for again in (fresh.from_disk(tmp_path / "saved"), pickle.loads(pickle.dumps(fresh))):
        assert sense(again, VAGUE) == BATTERY
        assert sense(again, "java memory leak", "java") == "java%1:10:00::"


def test_a_label_that_does_not_fit_its_word_is_left_out_with_a_warning(plain, sense):
    wsd = plain.create_pipe("san_wsd")
    with pytest.warns(UserWarning, match="Doc 11: .* not a sense of 'Bob'"):
        wsd.initialize(lambda: examples_of(plain, [*BATTERIES, "Ask [Bob]."], BATTERY))
    assert sense(wsd, VAGUE) == BATTERY


@pytest.mark.filterwarnings("error")
def test_whatever_the_component_wrote_can_be_learnt(nlp, plain):
    doc = nlp("Her co-author's gonna turn it off, lose his temper and see the cat.[1] in Zürich.")
    wsd = plain.create_pipe("san_wsd")
    wsd.initialize(lambda: [Example(doc, doc)])
    assert senses(wsd(plain(doc.text))) == senses(doc)


@pytest.mark.parametrize("is_frozen", [True, False])
def test_spacy_train(plain, sense, tmp_path, capsys, is_frozen):
    docs = [each.reference for each in examples_of(plain, BATTERIES, BATTERY)]
    for doc, tagged in zip(docs, plain.pipe(doc.text for doc in docs), strict=True):
        doc.from_array(["TAG"], tagged.to_array(["TAG"]))
    DocBin(docs=docs).to_disk(tmp_path / "train.spacy")
    nlp = spacy.blank("en")
    for name in ("tagger", "sentencizer", "san_wsd"):
        nlp.add_pipe(name)
    config = nlp.config.copy()
    if is_frozen:
        for name in ("tok2vec", "tagger"):
            config["components"][name] = {"source": "en_core_web_sm"}
        config["nlp"]["pipeline"] = ["tok2vec", *config["nlp"]["pipeline"]]
        config["training"]["frozen_components"] = ["tok2vec", "tagger"]
    config["training"].update(max_steps=2, eval_frequency=1)
    config["paths"].update(train=str(tmp_path / "train.spacy"), dev=str(tmp_path / "train.spacy"))
    config.to_disk(tmp_path / "config.cfg")
    train(tmp_path / "config.cfg", tmp_path / "out")
    assert "SENSE_F" in capsys.readouterr().out
    assert sense(spacy.load(tmp_path / "out" / "model-last").get_pipe("san_wsd"), VAGUE) == BATTERY


def test_lemmas_limit_the_answers_and_change_none(nlp, plain):
    text = "Two banks lie on the river, near the ice cream shop."
    wsd = plain.create_pipe("san_wsd", config={"lemmas": ["Bank", "ice cream"]})
    whole, limited = nlp(text), wsd(plain(text))
    assert [span.text for span in limited.spans["senses"]] == ["banks", "ice cream"]
    assert limited[1]._.sense_candidates == whole[1]._.sense_candidates
    assert "`lemmas`" in wsd.explain(limited[5]).reason
    wsd.lemmas = ["rivers", "kubelet"]
    with pytest.warns(UserWarning, match="kubelet"):
        assert [token.text for token in wsd(plain(text)) if token._.sense] == ["river"]
    with pytest.raises(SettingError, match="list of words"):
        wsd.lemmas = "bank"


def known(doc, *spans):
    doc.spans["known_senses"] = [Span(doc, *each) for each in spans]
    return doc


@pytest.mark.parametrize("method", ["san", "irad", "first_sense", "san_paper"])
def test_a_known_sense_is_kept_with_its_bounds(plain, method):
    wsd = plain.create_pipe("san_wsd", config={"method": method, "pos": ["VERB"]})
    doc = known(plain("The Big Apple sells ice cream."), (1, 3, "new_york%1:15:01::"), (5, 6))
    first, second = wsd.pipe([plain("Dogs bark."), doc])
    assert [span.text for span in second.spans["senses"]] == ["Big Apple", "sells", "cream"]
    assert (doc[2]._.sense, doc[2]._.sense_score) == ("new_york%1:15:01::", 1.0)
    assert "known sense" in wsd.explain(doc[2]).summary
    assert not first[0]._.sense


def test_a_known_sense_is_context_in_that_sense(plain):
    wsd, scores = plain.create_pipe("san_wsd"), []
    for key in ("bass%1:13:02::", "bass%1:06:02::"):
        doc = wsd(known(plain("The bass and the scales."), (1, 2, key)))
        scores.append(dict(doc[4]._.sense_candidates)["scale%1:10:00::"])
    assert scores[1] > 1.2 * scores[0]


def test_a_span_with_no_label_gets_its_entrys_sense_or_its_heads(plain):
    wsd = plain.create_pipe("san_wsd", config={"expressions": False})
    doc = wsd(known(plain("The old dog ate ice cream."), (1, 3), (4, 6)))
    found = {span.text: span.label_.partition("%")[0] for span in doc.spans["senses"]}
    assert found == {"old dog": "dog", "ate": "eat", "ice cream": "ice_cream"}
    assert senses(wsd(known(plain("An old xyzzy."), (1, 3)))) == [""] * 4


def test_a_known_span_may_cross_what_the_parser_took_for_a_sentences_end(nlp, plain):
    doc = known(plain("It is cold. Ice melts."), (2, 5, "ice%1:27:00::"))
    assert "cold. Ice" in [span.text for span in nlp.get_pipe("san_wsd")(doc).spans["senses"]]


@pytest.mark.parametrize(
    ("spans", "message"), [([(0, 2), (1, 3)], "overlap"), ([(0, 1, "PERSON")], "no sense of")]
)
def test_bad_known_spans(nlp, plain, spans, message):
    with pytest.raises(InputError, match=message):
        nlp.get_pipe("san_wsd")(known(plain("Old dogs bark."), *spans))


def test_a_correction_shows_in_every_attribute_and_outlasts_the_next_run(nlp):
    doc = nlp("The bank raised its rates.")
    doc[1]._.sense = key = "bank%1:17:01::"
    copy = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    for each in (doc, nlp.get_pipe("san_wsd")(next(copy))):
        values = each[1]._
        assert (values.sense, values.word_sense, values.coarse_sense) == (key, key, key)
        assert (values.sense_candidates, values.supersense) == ([(key, 1.0)], "noun.object")
        assert values.sense_score == values.coarse_score == 1.0
        assert key in values.synset.senses
        assert [span.label_ for span in each.spans["senses"]] == list(filter(None, senses(each)))


def test_a_words_key_breaks_up_an_expression_and_its_own_key_joins_it_again(nlp):
    doc = nlp("She ate ice cream today.")
    doc[3]._.sense = "cream%1:13:00::"
    assert [span.text for span in doc.spans["senses"]] == ["ate", "ice", "cream", "today"]
    for token in doc[2:4]:
        token._.sense = "ice_cream%1:13:00::"
    for each in (doc, nlp.get_pipe("san_wsd")(doc.copy())):
        assert [span.text for span in each.spans["senses"]] == ["ate", "ice cream", "today"]


def test_a_split_verb_is_corrected_whole(nlp):
    doc = nlp("She turned the light off.")
    doc[4]._.sense = key = next(
        sense.key
        for sense in nlp.get_pipe("san_wsd").senses("turn off")
        if sense.key != doc[1]._.sense
    )
    for each in (doc, nlp.get_pipe("san_wsd")(doc.copy())):
        assert (each[1]._.sense, each[4]._.sense) == (key, key)
        assert [span.text for span in each.spans["senses"]] == ["turned", "light"]


def test_a_sense_can_be_removed_but_not_misspelt(nlp):
    doc = nlp("The bank closed.")
    doc[1]._.sense = ""
    assert (doc[1]._.synset, doc[1]._.sense_score, len(doc.spans["senses"])) == (None, 0.0, 1)
    with pytest.raises(InputError, match="bank%1:99"):
        doc[1]._.sense = "bank%1:99"


def test_labelling_a_reference_doc_gives_nothing_away(nlp):
    doc = nlp.make_doc("The bank closed.")
    doc[2]._.sense, doc[1]._.sense = "close%2:35:00::", "bank%1:17:01::"
    assert [span.text for span in doc.spans["senses"]] == ["bank", "closed"]
    assert "known_senses" not in doc.spans
