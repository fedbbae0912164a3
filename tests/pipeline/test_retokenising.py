import pytest
import spacy
from spacy.pipeline.functions import merge_entities, merge_noun_chunks
from spacy.tokens import Doc

from spacy_san_wsd.errors import SettingError
from tests.pipeline.samples import senses

TEXT = "In New York she bought bread for us."


def labels(doc):
    return [(span.text, span.label_.partition("%")[0]) for span in doc.spans["senses"]]


def test_a_later_component_that_retokenises_is_refused():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd")
    nlp.add_pipe("merge_entities")
    with pytest.raises(SettingError, match="Put san_wsd last"):
        nlp(TEXT)
    with nlp.select_pipes(disable="merge_entities"):
        assert ("bread", "bread") in labels(nlp(TEXT))


@pytest.mark.parametrize(
    "read", [lambda doc: doc, lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes())]
)
def test_spans_keep_to_their_words_if_other_code_retokenises(nlp, read):
    doc = read(merge_entities(nlp(TEXT)))
    assert labels(doc) == [("New York", "new_york"), ("bought", "buy"), ("bread", "bread")]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The old dog chased a cat.", ["dog", "chase", "cat"]),
        ("My two brothers ate the cold ice cream.", ["brother", "eat", "ice_cream"]),
        ("Laura Bush visited the United Nations.", ["visit", "united_nations"]),
    ],
)
def test_a_merged_token_has_its_entrys_sense_or_its_head_words(nlp, plain, text, lemmas):
    doc = nlp.get_pipe("san_wsd")(merge_noun_chunks(plain(text)))
    assert [sense.partition("%")[0] for sense in senses(doc) if sense] == lemmas
