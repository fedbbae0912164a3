import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.evaluation.answers import answer, keys_of, sentences_as_documents
from spacy_san_wsd.evaluation.scores import calibration_error, score
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.baselines import FirstSense
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.probabilities import probabilities, winners
from spacy_san_wsd.methods.san import San, SanWordnet
from tests.methods.generated import scratch_cache, thesauri_with_text
from tests.methods.real import JURY, LOAN, RIVER, tagged_batch
from tests.tiny import batch_of, corpus_of, synset, thesaurus_of


@pytest.fixture(scope="module")
def scorer(knowledge):
    return San().prepare(knowledge)


def chosen(scorer, batch):
    senses = batch.candidates.values[winners(batch, probabilities(scorer, batch))]
    return [scorer.network.thesaurus.senses.keys[sense] for sense in senses]


def f1(data, thesaurus, scorer):
    return 100 * score(data.gold, keys_of(answer(data.corpus, thesaurus, scorer))).f1.value


def assert_parts_add_up(scorer, batch):
    expected = probabilities(scorer, batch)
    for target in range(len(batch)):
        odds = np.exp([math.fsum(a.parts.values()) for a in scorer.explain(batch, target)])
        assert odds / odds.sum() == pytest.approx(expected[batch.candidates.span(target)])


def test_two_uses_of_one_word_get_different_senses(scorer, wordnet):
    senses = chosen(scorer, tagged_batch(wordnet, [RIVER, LOAN]))
    assert [key for key in senses if "bank" in key] == ["bank%1:17:01::", "bank%1:14:00::"]


def test_a_documents_scores_ignore_its_batch_and_other_threads(scorer, knowledge):
    corpus = sentences_as_documents(knowledge.corpus.select([0]))
    parts = [corpus.select([number]) for number in range(40)]
    parts += [knowledge.corpus.select([number]) for number in (1, 2)]

    def scores(part):
        return probabilities(scorer, batch_from_corpus(part, knowledge.thesaurus))

    with ThreadPoolExecutor(4) as threads:
        alone = np.concatenate(list(threads.map(scores, parts)))
    together = [scores(corpus.select(list(range(40)))), scores(knowledge.corpus.select([1, 2]))]
    assert np.array_equal(alone, np.concatenate(together))


def test_the_parts_add_up_to_the_score(scorer, wordnet):
    assert_parts_add_up(scorer, tagged_batch(wordnet, [RIVER, LOAN], [JURY]))


def test_each_step_of_a_path_is_a_link_of_the_kind_it_names(scorer, wordnet):
    batch = tagged_batch(wordnet, [RIVER, JURY])
    mentions, checked = scorer.network.table.mentions, set()
    for target in range(len(batch)):
        goals = wordnet.senses.synset[batch.candidates[target]]
        for goal, account in zip(goals, scorer.explain(batch, target), strict=True):
            for influence in (each for each in account.influences if each.path):
                here = influence.source
                assert here in wordnet.senses.synset[batch.candidates[influence.target]]
                for step in influence.path:
                    if step.relation == "gloss_mentions":
                        assert step.synset in mentions[here]
                    elif step.relation == "in_gloss_of":
                        assert here in mentions[step.synset]
                    elif step.relation not in checked:
                        assert step.synset in wordnet.relations.of_kind(step.relation)[here]
                    checked.add(step.relation)
                    here = step.synset
                assert here == goal
    assert {"gloss_mentions", "in_gloss_of", "hypernym"} <= checked


@pytest.mark.parametrize("name", [*San().groups(), "repeats"])
def test_each_feature_group_can_be_switched_off(scorer, knowledge, name):
    batch = tagged_batch(knowledge.thesaurus, [RIVER, LOAN, "roast.v turkey.n", "bank.n", "bank.n"])
    parts = scorer.explain(batch, 1)[0].parts
    fewer = San(without=[name]).prepare(knowledge)
    assert set(parts) - set(fewer.explain(batch, 1)[0].parts) == {name}
    assert probabilities(fewer, batch) != pytest.approx(probabilities(scorer, batch), abs=1e-3)


@scratch_cache()
def test_gloss_links_decide_where_nothing_else_does():
    thesaurus = thesaurus_of(
        synset("firm", "bank", "keeps money", count=1),
        synset("shore", "bank", "land beside a river", count=1),
        synset("stream", "river"),
        synset("cash", "money"),
    )
    batch, knowledge = batch_of(thesaurus, "bank river"), Knowledge.of(thesaurus, None)
    assert chosen(SanWordnet().prepare(knowledge), batch)[0] == "bank%shore"
    unlinked = SanWordnet(without=["glosses", "neighbours"]).prepare(knowledge)
    assert chosen(unlinked, batch)[0] == "bank%firm"


@pytest.mark.parametrize("without", ["counts", ["colocations"]])
def test_a_bad_switch_is_refused(without):
    with pytest.raises(SettingError, match="without"):
        San(without=without)


@settings(max_examples=15)
@given(thesauri_with_text())
def test_it_works_on_any_thesaurus(case):
    thesaurus, batch = case
    with scratch_cache():
        scorer = San().prepare(Knowledge.of(thesaurus, lambda: corpus_of(thesaurus, "of")))
    assert_parts_add_up(scorer, batch)


@pytest.mark.parametrize(
    "name", ["senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015"]
)
def test_it_beats_the_first_sense_by_three_points(scorer, wordnet, evaluation_sets, name):
    data = load_set(name, evaluation_sets)
    assert f1(data, wordnet, scorer) >= f1(data, wordnet, FirstSense()) + 3


def test_accuracy_and_calibration_on_all(scorer, knowledge, wordnet, evaluation_sets):
    data = load_set("ALL", evaluation_sets)
    answers = answer(data.corpus, wordnet, scorer)
    assert score(data.gold, keys_of(answers)).f1.value >= 0.775
    assert calibration_error(data.gold, answers) <= 0.03
    short = answer(sentences_as_documents(data.corpus), wordnet, scorer)
    assert score(data.gold, keys_of(short)).f1.value >= 0.755
    assert f1(data, wordnet, SanWordnet().prepare(knowledge)) >= 70.1


def test_a_warm_start_imports_nothing_slow_or_optional(scorer):
    program = (
        "import sys, spacy; nlp = spacy.load('en_core_web_sm'); nlp.add_pipe('san_wsd');"
        "print(nlp('a river')[1]._.sense, *sys.modules)"
    )
    sense, *modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert sense == "river%1:17:00::"
    assert not {"nltk", "scipy", "onnxruntime", "tokenizers", "huggingface_hub"} & set(modules)
