import spacy

from benchmarks.coarse import coarse_table
from spacy_san_wsd.corpora.corpus import CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER
from spacy_san_wsd.evaluation.answers import keys_of
from spacy_san_wsd.evaluation.raw_text import answer_raw_text, plain_texts
from spacy_san_wsd.evaluation.scores import calibration_error, score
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


def test_accuracy_and_calibration_on_all(nlp, evaluation_sets):
    data = load_set("ALL", evaluation_sets)
    answers = answer_raw_text(nlp, data.corpus)
    assert score(data.gold, keys_of(answers)).recall.value >= 0.737
    assert calibration_error(data.gold, answers) <= 0.03
    sure = [given.sense in data.gold[name] for name, given in answers.items() if given.score >= 0.9]
    assert len(sure) >= len(answers) / 3
    assert sum(sure) / len(sure) >= 0.953


def test_coarse_accuracy_and_calibration_on_all(nlp, knowledge, evaluation_sets):
    table = coarse_table(nlp, load_set("ALL", evaluation_sets), knowledge)
    cells = (line.split("|")[1:3] for line in table.splitlines()[2:])
    figures = {name.strip(): float(value.strip(" %")) for name, value in cells}
    assert figures["Coarse sense right, where the lemma is right"] >= 91.5
    assert figures["Its coarse senses, on average"] >= 3.0
    fine_error = figures["That of `sense_score`, on the same words"]
    assert figures["Calibration error of `coarse_score`"] <= fine_error + 0.005


def test_a_labelled_word_inside_an_expression_is_answered_with_its_own_sense(nlp):
    corpus = corpus_of("She|plays|the|bass|guitar#word|.", "He|plays|the|bass guitar#whole|.")
    assert keys_of(answer_raw_text(nlp, corpus)) == {
        "word": ("guitar%1:06:00::",),
        "whole": ("bass_guitar%1:06:00::",),
    }
