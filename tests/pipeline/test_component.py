import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span, Token
from spacy.training import Example

from spacy_san_wsd.errors import InputError, MissingDataError, SettingError
from spacy_san_wsd.methods.names import DEFAULT_METHOD
from spacy_san_wsd.thesaurus.load import DEFAULT_THESAURUS
from tests.pipeline.samples import TEXTS, senses, summary


@dataclass(frozen=True)
class NthSense:
    place: int

    def prepare(self, knowledge):
        return self

    def score(self, batch):
        return np.arange(len(batch.owners)) - batch.candidates.offsets[batch.owners] == self.place


spacy.registry.misc.register("tests.nth_sense.v1", func=NthSense)


def test_the_attributes(nlp):
    doc = nlp("She sat on the bank of the river.")
    bank, she = doc[4], doc[0]
    assert (bank._.sense, bank._.supersense) == ("bank%1:17:01::", "noun.object")
    assert (type(bank._.sense), type(bank._.sense_score)) == (str, float)
    assert bank._.synset.definition.startswith("sloping land")
    assert (she._.sense, she._.sense_score, she._.supersense) == ("", 0.0, "")
    assert (she._.sense_candidates, she._.synset) == ([], None)
    assert [span.text for span in doc.spans["senses"]] == ["sat", "bank", "river"]


def test_the_papers_sentence(nlp):
    doc = nlp("If both copies of a certain gene were knocked out, benign polyps would develop.")
    found = [span.label_.partition("%")[0] for span in doc.spans["senses"]]
    assert found == ["copy", "certain", "gene", "knock_out", "benign", "polyp", "develop"]


def test_the_factory_has_the_packages_defaults(nlp):
    config = nlp.get_pipe_config("san_wsd")
    assert (config["method"], config["thesaurus"]) == (DEFAULT_METHOD, DEFAULT_THESAURUS)


def test_predict_changes_nothing(nlp, plain):
    doc = plain(TEXTS[0])
    before = doc.to_bytes()
    assert nlp.get_pipe("san_wsd").predict([doc])[0]
    assert doc.to_bytes() == before


@pytest.mark.parametrize("batch_size", [1, 4, 100])
def test_pipe_equals_call(nlp, batch_size):
    piped = nlp.pipe(TEXTS, batch_size=batch_size)
    assert list(map(summary, piped)) == [summary(nlp(text)) for text in TEXTS]


def test_a_doc_with_one_reading_has_exactly_the_same_score_in_a_batch(nlp):
    words = ["has", "river", "piano", "guitar", "quickly", "government", "ate", "happy", "is"]
    assert list(map(summary, nlp.pipe(words))) == [summary(nlp(word)) for word in words]


def test_four_threads_from_a_cold_start(nlp, plain):
    component = plain.create_pipe("san_wsd")
    with ThreadPoolExecutor(4) as pool:
        docs = list(pool.map(component, list(plain.pipe(TEXTS * 8))))
    assert list(map(summary, docs)) == list(map(summary, nlp.pipe(TEXTS))) * 8


WORKERS = """
import json, multiprocessing, sys
import spacy

def read(docs):
    return [[(t._.sense, t._.sense_candidates, repr(t._.synset)) for t in doc] for doc in docs]

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.blank("en")
    source = spacy.load("en_core_web_sm")
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    nlp.add_pipe("san_wsd", config={"extra_senses": sys.argv[2], "usage": sys.argv[4]})
    texts = json.loads(sys.argv[3])
    print(json.dumps([read(nlp.pipe(texts, n_process=n, batch_size=2)) for n in (2, 1)]))
"""


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_two_processes_equal_one(run_python, extra_senses, tmp_path, start_method):
    texts = json.dumps([*TEXTS, "The cell was replaced.", "The kubelet failed."])
    (usage := tmp_path / "usage.jsonl").write_text('{"sense": "cell%1:06:00::", "share": 0.95}')
    two, one = run_python(WORKERS, start_method, extra_senses, texts, usage)
    assert two == one
    assert two[-2][1][0] == "cell%1:06:00::"
    sure = pytest.approx(1, abs=0.05)
    assert two[-1][1] == ["local:kubelet", [["local:kubelet", sure]], "Synset('kubelet.n.01')"]


def test_pos_picks_words_but_keeps_their_context(nlp, plain):
    verbs = plain.create_pipe("san_wsd", config={"pos": ["VERB"]})(plain(TEXTS[2]))
    everything = nlp(TEXTS[2])
    assert [span.text for span in verbs.spans["senses"]] == ["raised", "turned"]
    assert verbs[2]._.sense_candidates == everything[2]._.sense_candidates
    assert verbs[1]._.sense_candidates == []


def test_min_score_leaves_doubtful_words_with_candidates_only(nlp, plain):
    doc = nlp("The river has a bank.")
    doc = plain.create_pipe("san_wsd", config={"min_score": doc[1]._.sense_score})(doc)
    assert [span.text for span in doc.spans["senses"]] == ["river"]
    assert (doc[4]._.sense, doc[4]._.sense_score, doc[4]._.synset) == ("", 0.0, None)
    assert len(doc[4]._.sense_candidates) == 10


def test_a_setting_that_changes_after_the_first_doc_holds(plain):
    component = plain.create_pipe("san_wsd")
    doc = plain("The river has a bank.")
    assert component(doc)[4]._.sense
    component.min_score = 1
    assert not component(doc)[4]._.sense
    component.min_score, component.pos, component.method = 0, ["VERB"], "first_sense"
    assert [span.label_ for span in component(doc).spans["senses"]] == ["have%2:40:00::"]
    with pytest.raises(SettingError, match="from 0 to 1"):
        component.min_score = "0.3"


def test_a_method_of_the_users(plain):
    config = {"method": {"@misc": "tests.nth_sense.v1", "place": 1}}
    doc = plain.create_pipe("san_wsd", config=config)(plain("We saw the bank."))
    assert doc[3]._.sense == "bank%1:14:00::"


def test_the_users_terms_are_found_however_they_are_written(plain, extra_senses):
    component = plain.create_pipe("san_wsd", config={"extra_senses": extra_senses})
    text = "Kubelet and two node agents need .NET and 5G now. I write software in Python."
    doc = component(plain(text))
    own = [span.text for span in doc.spans["senses"] if span.label_.startswith("local:")]
    assert own == ["Kubelet", "node agents", ".NET", "5G", "Python"]
    assert component(plain("A python ate the rat."))[1]._.supersense == "noun.animal"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"method": "lesk"}, "'first_sense'"),
        ({"method": 3}, "registered function"),
        ({"pos": "NOUN"}, "list of some of"),
        ({"pos": []}, "list of some of"),
        ({"pos": ["noun"]}, "'NOUN', 'VERB'"),
        ({"min_score": "0.3"}, "from 0 to 1"),
        ({"min_score": 30}, "from 0 to 1"),
        ({"expressions": "no"}, "true or false"),
        ({"thesaurus": None}, "a name or a path"),
        ({"extra_senses": ["a"]}, "a name or a path"),
    ],
)
def test_a_bad_setting_fails_at_once(config, message):
    with pytest.raises(SettingError, match=message):
        spacy.blank("en").add_pipe("san_wsd", config=config)


def test_a_missing_file_fails_at_once_in_a_loaded_pipeline(plain, tmp_path):
    with pytest.raises(InputError, match="JSON Lines"):
        plain.create_pipe("san_wsd", config={"extra_senses": str(tmp_path / "none.jsonl")})
    with pytest.raises(MissingDataError, match="no thesaurus at"):
        plain.create_pipe("san_wsd", config={"thesaurus": str(tmp_path / "none")})


def test_another_language_is_refused(wordnet):
    with pytest.raises(SettingError, match="English only"):
        spacy.blank("de").add_pipe("san_wsd")


def test_missing_tags_or_sentences_name_the_remedy(nlp):
    with nlp.select_pipes(enable="san_wsd"), pytest.raises(InputError, match="after a tagger"):
        nlp("The dog barked.")
    with (
        nlp.select_pipes(disable=["tagger", "lemmatizer"]),
        pytest.raises(InputError, match="`tagger`"),
    ):
        nlp("The dog barked at the moon.")
    with nlp.select_pipes(disable="parser"), pytest.raises(InputError, match="sentencizer"):
        nlp("The dog barked.")


def test_a_clashing_extension_is_left_alone(nlp, monkeypatch):
    theirs = (None, None, len, None)
    monkeypatch.setitem(spacy.tokens.underscore.Underscore.token_extensions, "synset", theirs)
    with pytest.raises(SettingError, match='remove_extension\\("synset"\\)'):
        spacy.blank("en").add_pipe("san_wsd")
    assert Token.get_extension("synset") == theirs


def test_the_error_handler_gets_the_failing_batch(plain):
    component, failed = plain.create_pipe("san_wsd", config={"method": "first_sense"}), []
    component.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    good, untagged = plain("A dog barked."), plain.make_doc("A cat slept.")
    assert list(component.pipe([untagged, good], batch_size=1)) == [good]
    assert failed == [untagged]


def test_analyze_pipes_finds_no_problem(nlp):
    analysis = nlp.analyze_pipes()
    assert analysis["problems"]["san_wsd"] == []
    assert analysis["attrs"]["token._.sense"]["assigns"] == ["san_wsd"]


@pytest.mark.parametrize("as_spans", [True, False])
def test_evaluate_counts_the_labelled_words(nlp, as_spans):
    reference = nlp.make_doc("The river has a bank.")
    gold = {0: "the%0", 1: "river%1:17:00::", 4: "bank%1:06:01::"}  # None given, right, wrong.
    if as_spans:
        reference.spans["senses"] = [Span(reference, i, i + 1, key) for i, key in gold.items()]
    else:
        for i, key in gold.items():
            reference[i]._.sense = key
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert (scores["sense_p"], scores["sense_r"], scores["sense_f"]) == (1 / 2, 1 / 3, 2 / 5)


def test_evaluate_without_gold_senses(nlp):
    assert nlp.evaluate([Example.from_dict(nlp.make_doc("A dog."), {})])["sense_f"] is None


def tagged(vocab, words, tags, repeats, sentences):
    """A long doc, without the minutes that tagging it would take."""
    starts = [sentences and place == 0 for place in range(len(words))] * repeats
    return Doc(vocab, words * repeats, tags=tags * repeats, sent_starts=[True, *starts[1:]])


SENTENCE = (["the", "boat", "took", "off", "from", "a", "muddy", "riverbank", "."],
            ["DT", "NN", "VBD", "RP", "IN", "DT", "JJ", "NN", "."])  # fmt: skip


@pytest.mark.parametrize(
    ("words", "tags", "repeats", "sentences", "spans_each"),
    [
        (["bank"], ["NN"], 50_000, False, 1),
        (["Charles", "Darwin", "and"], ["NNP", "NNP", "CC"], 17_000, False, 1),
        (["ae" * 500_000], ["NN"], 1, False, 0),
        (*SENTENCE, 2_300, False, 4),
        (*SENTENCE, 22_000, True, 4),
    ],
    ids=["one word", "one name", "one long token", "no sentence break", "a million characters"],
)
def test_long_docs(nlp, words, tags, repeats, sentences, spans_each):
    doc = tagged(nlp.vocab, words, tags, repeats, sentences)
    with nlp.select_pipes(enable="san_wsd"):
        assert len(nlp(doc).spans["senses"]) == spans_each * repeats


def test_empty_docs(nlp):
    assert [senses(doc) for doc in nlp.pipe(["", " ", "\n\n"])] == [[], [""], [""]]
    assert len(nlp("").spans["senses"]) == 0
