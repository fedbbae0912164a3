import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_san_wsd.thesaurus.forms import base_forms
from spacy_san_wsd.thesaurus.parts_of_speech import VERB
from tests.pipeline.samples import senses, summary


def lemmas(doc):
    return [sense.partition("%")[0] for sense in senses(doc) if sense]


@pytest.mark.parametrize("gap", [" ", "\n", "\r\n", "\u00a0", " \n  ", "\t"])
def test_white_space_may_lie_inside_an_expression(nlp, gap):
    doc = nlp(f"He paid with a credit{gap}card today.")
    assert lemmas(doc) == ["pay", "credit_card", "credit_card", "today"]
    assert doc.spans["senses"][1].text == f"credit{gap}card"


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \n", "\u2029", ". "])
def test_a_blank_line_or_a_full_stop_may_not(nlp, gap):
    assert "credit_card" not in lemmas(nlp(f"He paid with a credit{gap}card today."))


def test_a_word_may_be_broken_at_a_hyphen(nlp):
    assert "well-known" in lemmas(nlp("She is a well-\nknown author."))
    assert "government" in lemmas(nlp("The govern-\nment resigned."))


def test_a_split_verb_has_one_span_and_its_particle_has_the_sense(nlp):
    doc = nlp("She turned the lamp off.")
    assert doc[1]._.sense == doc[4]._.sense != ""
    assert [span.text for span in doc.spans["senses"]] == ["turned", "lamp"]


def test_a_docs_readings_do_not_depend_on_its_place_in_the_batch(nlp):
    doc = Doc(nlp.vocab, ["back", "pain", "off"], tags=["NN", "NN", "RP"], sent_starts=[1, -1, -1])
    first, second = nlp.get_pipe("san_wsd").predict([doc, doc])
    assert first == second


def test_a_preposition_has_the_sense_only_if_the_phrasal_verb_wins(nlp):
    phrasal, plain = nlp.pipe(["It depends on the weather.", "She looked at the clock."])
    assert [span.text for span in phrasal.spans["senses"]] == ["depends on", "weather"]
    assert [span.text for span in plain.spans["senses"]] == ["looked", "clock"]
    assert plain[2]._.sense_candidates == []
    # The chance that it is "look at" after all is missing from those of "look".
    assert sum(score for _, score in plain[1]._.sense_candidates) < 0.95


def test_spellings_of_one_meaning_do_not_split_its_score(nlp, wordnet):
    doc = Doc(
        nlp.vocab, ["She", "axes", "jobs"], tags=["PRP", "VBZ", "NNS"], sent_starts=[1, -1, -1]
    )
    token = nlp.get_pipe("san_wsd")(doc)[1]
    keys = [sense for sense, _ in token._.sense_candidates if "%2" in sense]
    assert base_forms(wordnet, "axes", VERB) == ["axe", "ax"]
    assert len(keys) == len({wordnet.senses.synset[wordnet.senses.by_key[k]] for k in keys}) == 2


def test_a_british_spelling_has_the_order_of_the_american_one(plain):
    component = plain.create_pipe("san_wsd", config={"method": "first_sense"})
    british, american = component.pipe(plain.pipe(["The colour faded.", "The color faded."]))
    assert british[1]._.synset == american[1]._.synset


def test_the_doc_keeps_its_own_tokens_and_tags(nlp, plain):
    text = "THE BANK REFUSED TO LEND US ICE CREAM.\n\nMy mother-in-law left."
    columns = ["ORTH", "TAG", "POS", "LEMMA", "DEP", "HEAD", "ENT_TYPE", "SENT_START"]
    assert nlp(text).to_array(columns).tolist() == plain(text).to_array(columns).tolist()


def test_a_wrapped_line_of_names_is_no_headline(nlp):
    assert lemmas(nlp("She sold her shares in\nApple and Shell.")) == ["sell", "share"]


@pytest.mark.parametrize(
    "labels",
    [{"tags": ["DT", "NNS", "VBD", "PRP"]}, {"pos": ["DET", "NOUN", "VERB", "PRON"]}],
    ids=["tags", "pos"],
)
def test_either_kind_of_tag_is_enough(nlp, labels):
    words = ["The", "geese", "sang", "it"]
    doc = Doc(nlp.vocab, words, sent_starts=[True, False, False, False], **labels)
    assert lemmas(nlp.get_pipe("san_wsd")(doc)) == ["goose", "sing"]


@pytest.mark.parametrize(
    "more",
    [{"lemmas": ["they", "find", "fall"]}, {"morphs": ["", "Tense=Past", "Tense=Past"]}],
    ids=["lemmas", "morphology"],
)
def test_universal_tags_are_helped_by_lemmas_or_morphology(nlp, more):
    words, pos = ["They", "found", "fell"], ["PRON", "VERB", "VERB"]
    doc = Doc(nlp.vocab, words, pos=pos, sent_starts=[True, False, False], **more)
    assert lemmas(nlp.get_pipe("san_wsd")(doc)) == ["find", "fall"]


def test_universal_dependency_labels(nlp):
    doc = Doc(
        nlp.vocab,
        ["Lamps", "were", "turned", "off"],
        pos=["NOUN", "AUX", "VERB", "ADP"],
        lemmas=["lamp", "be", "turn", "off"],
        heads=[2, 2, 2, 2],
        deps=["nsubj:pass", "aux:pass", "root", "compound:prt"],
    )
    assert lemmas(nlp.get_pipe("san_wsd")(doc)) == ["lamp", "turn_off", "turn_off"]


def test_real_words_with_random_capitals_and_layout(nlp):
    words = [
        "please",
        "send",
        "me",
        "the",
        "report",
        "john",
        "bank",
        "of",
        "new",
        "york",
        "turned",
        "it",
        "off",
        "ice",
        "cream",
        "is",
    ]
    gaps = [*" " * 12, "\n", "\n", "\n\n", ". ", ", ", " (", ") ", " 12 ", "-", ": "]
    draw = random.Random(0)

    def word():
        return draw.choice([str.lower, str.lower, str.title, str.upper])(draw.choice(words))

    texts = [
        "".join(word() + draw.choice(gaps) for _ in range(draw.randint(2, 9))) for _ in range(600)
    ]
    for doc in nlp.pipe(["Please send me the REPORT\nJohn", *texts]):
        assert all(span.label_ == span[0]._.sense for span in doc.spans["senses"])


PIECES = """
    the a of up off in - ’s . , \n \n\n ice cream turn turned look is has Bush Mr. NEW York BANK US
    well known one's café 3 😀 http://a.b/c \u00ad \ufeff İ ß ﬁ
""".split(" ")  # noqa: SIM905


@given(st.lists(st.sampled_from([*PIECES, *" " * 30]) | st.text(max_size=5), max_size=40))
def test_any_text_gets_only_senses_among_its_candidates(nlp, wordnet, pieces):
    doc = nlp("".join(pieces))
    for token in doc:
        candidates = token._.sense_candidates
        if token._.sense:
            scores = [score for _, score in candidates]
            assert candidates[0] == (token._.sense, token._.sense_score)
            assert scores == sorted(scores, reverse=True)
            assert 0 < sum(scores) <= 1 + 1e-9
            assert all(sense in wordnet.senses.by_key for sense, _ in candidates)
        else:
            assert candidates == []
    assert all(span.label_ == span[0]._.sense for span in doc.spans["senses"])
    assert summary(nlp(doc.text)) == summary(doc)
