"""What labels say about readings, and the weights that are fitted to that."""

import numpy as np
import pytest

from spacy_san_wsd.candidates.finder import Finder
from spacy_san_wsd.corpora.corpus import CorpusBuilder, Word
from spacy_san_wsd.corpora.tags import OTHER
from spacy_san_wsd.methods.readings import READING_CLASSES
from spacy_san_wsd.methods.san import SanWordnet
from spacy_san_wsd.thesaurus.parts_of_speech import POS_OF_KEY_TYPE
from spacy_san_wsd.training.folds import Fold
from spacy_san_wsd.training.gold import Gold
from spacy_san_wsd.training.plain_text import read_text, short_pieces
from spacy_san_wsd.training.readings import ReadingSample, fit_reading_weights, held_out_readings

PERSON = "person%1:03:00::"


def corpus_of(sentence, document="br-j01"):
    """Words have | between them, and # before a label. As in SemCor, a name has no lemma."""

    def word(text, _, key):
        lemma, _, place = key.partition("%")
        tag = POS_OF_KEY_TYPE[place[0]] if key else OTHER
        return Word(text, "" if key == PERSON else lemma, tag, key)

    builder = CorpusBuilder()
    builder.start_document(document)
    builder.add_sentence([word(*each.partition("#")) for each in sentence.split("|")])
    return builder.build()


@pytest.fixture(scope="module")
def verdicts(knowledge, plain):
    """For each settled choice, the lemmas of its right readings. Empty means "no sense"."""
    finder, thesaurus = Finder(knowledge, plain), knowledge.thesaurus

    def judge(*arguments, is_complete=True):
        text = read_text(plain, corpus_of(*arguments))
        gold, proposed, found = Gold.of(text, thesaurus, is_complete), finder.propose(text.docs), {}
        for each in proposed.proposals.values():
            if not len(each.readings):
                continue
            senses = finder.lexicon.senses.take(each.readings)
            right, settled = gold.judge(
                each.firsts, each.lasts, each.is_split, senses, each.offsets
            )
            for row in np.flatnonzero(settled[each.choices]):
                words = " ".join(proposed.tokens.texts[each.firsts[row] : each.lasts[row] + 1])
                lemma = thesaurus.senses.keys[senses[row][0]].partition("%")[0]
                found[words] = found.get(words, []) + [lemma] * int(right[row])
        return found

    return judge


BOX = "He|saw#see%2:39:00::|a|black#black%3:00:01::|box#box%1:06:00::|in|it"


def test_words_that_are_labelled_apart_are_no_expression(verdicts):
    found = verdicts(BOX)
    assert (found["saw"], found["black"], found["box"]) == (["see"], ["black"], ["box"])
    assert found["black box"] == []


def test_a_partly_labelled_text_never_says_that_no_sense_is_right(verdicts):
    assert verdicts(BOX, is_complete=False) == {"saw": ["see"], "black": ["black"], "box": ["box"]}


def test_an_expressions_label_says_nothing_of_its_words(verdicts):
    assert verdicts("ice cream#ice_cream%1:13:00::") == {"ice cream": ["ice_cream"]}


def test_a_compound_is_right_if_it_is_a_kind_of_its_labelled_head(verdicts):
    found = verdicts("an|electric#electric%3:01:00::|guitar#guitar%1:06:00::")
    assert found["electric guitar"] == ["electric_guitar"]


@pytest.mark.parametrize(
    ("name", "document", "expected"),
    [
        ("Darwin", "br-j01", ["darwin"]),
        ("Darwin", "br-k01", []),
        ("Charles Darwin", "br-k01", ["darwin"]),
        ("Peggy Darwin", "br-j01", []),
    ],
)
def test_a_surname_is_the_famous_persons_by_its_given_name_or_else_its_genre(
    verdicts, name, document, expected
):
    assert verdicts(f"{name}#{PERSON}|left", document)["Darwin"] == expected


def test_each_token_is_traced_to_its_word_of_the_corpus(plain):
    text = read_text(plain, corpus_of("Jo|'s|ice cream|,|mother-in-law"))
    assert text.words[0].tolist() == [0, 1, 2, 2, 3, 4, 4, 4, 4, 4]


def test_short_pieces_are_repeatable_and_keep_their_labels(knowledge):
    whole = knowledge.corpus.select([0])
    pieces = short_pieces(whole)
    assert pieces.fingerprint == short_pieces(whole).fingerprint
    assert len(pieces.document_ids) == len(whole.sentence_offsets) - 1
    assert set(pieces.labels.tolist()) <= set(whole.labels.tolist())
    assert pieces.labelled().sum() > whole.labelled().sum() / 3


def test_weights_from_a_few_documents_find_the_readings_of_others(knowledge, plain):
    parts = [Fold(knowledge, knowledge.corpus.select(each)) for each in ([0, 40, 80], [1, 41, 81])]
    samples = [ReadingSample.of(fold, plain, read_text(plain, fold.held_out)) for fold in parts]
    held_out = held_out_readings(samples)
    readings, batch = held_out[0], held_out[0].batch
    right, settled = samples[0].gold.judge(
        batch.starts,
        readings.lasts,
        readings.lasts >= batch.ends,
        batch.candidates,
        readings.offsets,
    )
    answered = settled & readings.decide(readings.logits).has_sense
    assert answered.sum() > 2000
    assert right[readings.offsets[:-1]][answered].mean() > 0.912

    method = SanWordnet()
    model = method.prepare(knowledge)
    fitted = fit_reading_weights(method, model.weights, dict(zip(samples, held_out, strict=True)))
    assert list(fitted) == model.reading_feature_names
    assert {len(row) for row in fitted.values()} == {len(READING_CLASSES)}
    assert min(fitted["reading_form"]) > 0.7
