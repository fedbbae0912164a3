import copy
import json
import pickle

import pytest
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin

from spacy_san_wsd.errors import MissingDataError
from tests.pipeline.samples import TEXTS, senses, summary

STORED = ["sense", "sense_score", "sense_candidates", "sense_thesaurus", "supersense", "word_sense"]


def by_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


def by_json(doc):
    return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=STORED))))


@pytest.mark.parametrize(
    "round_trip",
    [
        by_docbin,
        by_json,
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc.copy(),
        copy.deepcopy,
    ],
    ids=["docbin", "json", "bytes", "pickle", "copy", "deepcopy"],
)
def test_senses_survive(nlp, round_trip):
    doc = nlp(TEXTS[0])
    assert summary(round_trip(doc)) == summary(doc)


def test_senses_survive_joining_and_slicing(nlp):
    first, second = nlp.pipe([TEXTS[0], TEXTS[2]])
    joined = Doc.from_docs([first, second])
    assert summary(joined)[0] == summary(first)[0] + summary(second)[0]
    assert len(joined.spans["senses"]) == len(first.spans["senses"]) + len(second.spans["senses"])
    piece = joined[len(first) :].as_doc(copy_user_data=True)
    assert [token._.synset for token in piece] == [token._.synset for token in second]


def test_each_token_remembers_its_own_thesaurus(nlp, plain, require):
    try:
        newer = plain.create_pipe(
            "san_wsd", config={"thesaurus": "wordnet31", "method": "first_sense"}
        )
    except MissingDataError as error:
        require(False, str(error))
    with nlp.select_pipes(disable="san_wsd"):
        new = newer(nlp("A river."))
    joined = by_docbin(Doc.from_docs([nlp("A river."), new]))
    assert joined[1]._.sense == joined[4]._.sense
    assert [joined[i]._.synset.id[:8] for i in (1, 4)] == ["09411430", "09434308"]


def test_a_sense_with_no_thesaurus_has_no_guessed_synset(nlp):
    doc = Doc(nlp.vocab).from_json(nlp("A river.").to_json(underscore=["sense"]))
    with pytest.raises(MissingDataError, match="sense_thesaurus"):
        _ = doc[1]._.synset


READER = """
import json, sys
import spacy
from spacy.tokens import DocBin
import spacy_san_wsd

vocab = spacy.blank("de").vocab
imported = [name for name in ("nltk", "scipy", "spacy_san_wsd.pipeline") if name in sys.modules]
spacy_san_wsd.register_extensions()
[doc] = DocBin().from_disk(sys.argv[1]).get_docs(vocab)
print(json.dumps([imported, doc[4]._.sense, doc[4]._.synset.name, "nltk" in sys.modules]))
"""


def test_a_fresh_process_reads_senses_and_imports_little(nlp, run_python, tmp_path):
    DocBin(docs=[nlp(TEXTS[0])], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    assert run_python(READER, tmp_path / "docs.spacy") == [[], "bank%1:17:01::", "bank.n.01", False]


@pytest.mark.parametrize(
    "pattern",
    [
        {"sense": "river%1:17:00::"},
        {"sense": {"REGEX": "^river%"}},
        {
            "supersense": {"IN": ["noun.object"]},
            "sense_score": {">=": 0.5},
            "word_sense": {"NOT_IN": ["bank%1:17:01::"]},
        },
    ],
)
def test_matcher(nlp, pattern):
    matcher = Matcher(nlp.vocab)
    matcher.add("RIVER", [[{"_": pattern}]])
    assert [span.text for span in matcher(nlp(TEXTS[0]), as_spans=True)] == ["river"]


def test_running_again_leaves_nothing_stale(nlp):
    component, doc = nlp.get_pipe("san_wsd"), nlp("The old dog ate ice cream.")
    doc.user_data["mine"] = doc.user_data["._.", "sense", None, None] = "kept"
    before = summary(doc)
    assert summary(component(doc)) == before
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3], attrs={"LEMMA": "old dog"})
        retokenizer.merge(doc[4:6])
    component(doc)
    assert [sense.partition("%")[0] for sense in senses(doc)] == ["", "dog", "eat", "ice_cream", ""]
    assert [span.text for span in doc.spans["senses"]] == ["old dog", "ate", "ice cream"]
    stored = doc.to_json(underscore=["sense"])["underscore_token"]["sense"]
    assert [value["start"] for value in stored] == [token.idx for token in doc[1:4]]
    assert doc.user_data["mine"] == doc.user_data["._.", "sense", None, None] == "kept"
