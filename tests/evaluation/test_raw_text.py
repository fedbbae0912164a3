import spacy

from spacy_san_wsd.corpora.corpus import CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER
from spacy_san_wsd.evaluation.answers import keys_of
from spacy_san_wsd.evaluation.raw_text import answer_raw_text, plain_texts
from spacy_san_wsd.evaluation.scores import score
from spacy_san_wsd.evaluation.sets import load_set


def corpus_of(*sentences):
    """Words have | between them, and `bank#1` is instance 1. No word has its lemma or tag."""
    builder = CorpusBuilder()
    builder.start_document("d0")
    for sentence in sentences:
        words = [word.partition("#") for word in sentence.split("|")]
        builder.add_sentence([Word(text, "", OTHER, label) for text, _, label in words])
    return builder.build()


def test_text_is_spaced_as_people_write():
    [document] = plain_texts(
        corpus_of(
            "Bad|News#1", "``|It|is|n't|Jo|'s|ice cream#2|,|``|he|said|-LRB-|$|5|-RRB-|.", "Go|!"
        )
    )
    assert document.text == """Bad News\n\n"It isn't Jo's ice cream," he said ($5). Go!"""
    found = [(label, document.text[start:end]) for label, start, end in document.labelled]
    assert found == [("1", "News"), ("2", "ice cream")]


def test_answers_are_aligned_by_characters():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd", config={"method": "first_sense"})
    corpus = corpus_of("My#1|mother-in-law#2|ate|ice cream#3|.", "Two|geese#4|left|.")
    answers = answer_raw_text(nlp, corpus)
    assert {label: answer.sense for label, answer in answers.items()} == {
        "2": "mother-in-law%1:18:00::",
        "3": "ice_cream%1:13:00::",
        "4": "goose%1:05:00::",
    }
    assert len(answers["4"].candidates) == 3


def test_accuracy_on_all(evaluation_sets):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd")
    data = load_set("ALL", evaluation_sets)
    assert score(data.gold, keys_of(answer_raw_text(nlp, data.corpus))).recall.value >= 0.687
