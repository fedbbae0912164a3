import pytest

from spacy_san_wsd.evaluation.answers import Answer, answer, sentences_as_documents
from spacy_san_wsd.evaluation.report import report, results_table
from spacy_san_wsd.evaluation.sets import EvaluationSet, load_set
from spacy_san_wsd.methods.baselines import FirstSense
from spacy_san_wsd.thesaurus.parts_of_speech import VERB
from tests.tiny import corpus_of, synset, thesaurus_of

THESAURUS = thesaurus_of(
    synset("shore", "bank"), synset("firm", "bank"), synset("go", "run", pos=VERB)
)
BANKS = ("bank%shore", "bank%firm")
# The labels serve as instance ids.
CORPUS = corpus_of(THESAURUS, "bank%1 run%2. bank%3 bank", "bank%4 zzz%5")
GOLD = {
    "bank%1": ("bank%shore",),
    "run%2": ("run%go",),
    "bank%3": ("bank%firm",),
    "bank%4": ("bank%firm",),
    "zzz%5": ("zzz%sleep",),
}


def test_only_instances_with_an_entry_are_answered():
    answers = answer(CORPUS, THESAURUS, FirstSense())
    assert list(answers) == ["bank%1", "run%2", "bank%3", "bank%4"]
    assert answers["bank%3"] == Answer("bank%shore", 1.0, BANKS)


def test_each_sentence_can_be_a_document():
    split = sentences_as_documents(CORPUS)
    assert split.document_word_offsets.tolist() == [0, 2, 4, 6]
    assert split.document_ids.tolist() == ["d0", "d0", "d1"]


def test_the_breakdowns():
    answers = answer(CORPUS, THESAURUS, FirstSense()) | {"bank%3": Answer("bank%firm", 1, BANKS)}
    result = report(EvaluationSet("tiny", CORPUS, GOLD), THESAURUS, answers)

    def counts(scores):
        return {name: (score.correct, score.words) for name, score in scores.items()}

    assert (result.overall.precision.value, result.overall.recall.value) == (3 / 4, 3 / 5)
    assert counts(result.by_file) == {"d0": (3, 3), "d1": (0, 2)}
    assert counts(result.by_pos) == {"NOUN": (2, 3), "VERB": (1, 1)}
    assert (result.polysemous.correct, result.polysemous.words) == (2, 3)
    assert (result.not_first_sense.correct, result.not_first_sense.words) == (1, 2)
    assert result.departs_from_first_sense.value == 1 / 4
    assert result.gold_among_candidates.value == 4 / 5
    assert "75.0 (30.1-95.4)" in results_table({"tiny": {"mine": result}})


@pytest.mark.parametrize(("name", "published"), [("senseval2", 66.8), ("ALL", 65.2)])
def test_the_first_sense_scores_as_published(
    wordnet, evaluation_sets, monkeypatch, name, published
):
    monkeypatch.setenv("SAN_WSD_ASSETS", str(evaluation_sets))
    chosen = load_set(name)
    result = report(chosen, wordnet, answer(chosen.corpus, wordnet, FirstSense()))
    assert round(100 * result.overall.f1.value, 1) == published
    assert result.overall.answered == result.overall.words
