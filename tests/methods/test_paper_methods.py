"""What every method of the two papers promises."""

import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.irad import IradPaper
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import method_named
from spacy_san_wsd.methods.probabilities import probabilities
from spacy_san_wsd.methods.san_paper import PageRank, SanPaper, VeronisIde
from spacy_san_wsd.storage.arrays import Ragged
from spacy_san_wsd.thesaurus.readers.extra_senses import extend
from tests.methods.generated import scratch_cache, thesauri_with_text
from tests.methods.real import JURY, LOAN, POLYPS, RIVER, tagged_batch
from tests.tiny import batch_of, corpus_of, synset, thesaurus_of

NAMES = ["san_paper", "san_glosses", "veronis_ide", "pagerank", "irad", "irad_paper"]
BARE = thesaurus_of(synset("firm", "bank"), synset("shore", "bank"), synset("stream", "river"))

each_method = pytest.mark.parametrize("name", NAMES)


@scratch_cache()
def prepared(name, thesaurus, base=None):
    base = base or thesaurus
    return method_named(name).prepare(Knowledge(thesaurus, base, lambda: corpus_of(base, "of")))


@pytest.fixture(scope="module")
def scorers(knowledge):
    return {name: method_named(name).prepare(knowledge) for name in NAMES}


def assert_parts_add_up(scorer, batch):
    expected = probabilities(scorer, batch)
    for target in range(len(batch)):
        accounts = scorer.explain(batch, target)
        totals = np.array([math.fsum(account.parts.values()) for account in accounts])
        totals = np.exp(totals) if accounts[0].logarithmic else totals
        assert totals / totals.sum() == pytest.approx(
            expected[batch.candidates.span(target)], abs=1e-7
        )


@each_method
@settings(max_examples=15)
@given(thesauri_with_text())
def test_parts_add_up_to_the_score_on_generated_thesauri(name, case):
    assert_parts_add_up(prepared(name, case[0]), case[1])


@each_method
def test_parts_add_up_to_the_score_on_wordnet(name, scorers, wordnet):
    assert_parts_add_up(scorers[name], tagged_batch(wordnet, [LOAN]))


@each_method
def test_scores_depend_on_neither_batch_nor_threads(name, scorers, wordnet):
    documents = [[POLYPS, RIVER], [], [LOAN], [JURY]]
    with ThreadPoolExecutor(4) as threads:
        apart = threads.map(scorers[name].score, [tagged_batch(wordnet, d) for d in documents])
    together = scorers[name].score(tagged_batch(wordnet, *documents))
    assert together.tolist() == np.concatenate(list(apart)).tolist()


def test_a_warm_start_needs_no_nltk_and_the_hash_seed_changes_nothing(
    scorers, wordnet, monkeypatch
):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    script = f"""
import sys
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import method_named
from spacy_san_wsd.thesaurus.load import load_thesaurus
from tests.methods.real import LOAN, tagged_batch
knowledge = Knowledge.of(load_thesaurus())
batch = tagged_batch(knowledge.thesaurus, [LOAN])
print([method_named(name).prepare(knowledge).score(batch).tolist() for name in {NAMES}])
assert "nltk" not in sys.modules
"""
    printed = subprocess.check_output([sys.executable, "-c", script])
    batch = tagged_batch(wordnet, [LOAN])
    assert json.loads(printed) == [scorer.score(batch).tolist() for scorer in scorers.values()]


@each_method
def test_a_thesaurus_of_nothing_but_words_gives_the_first_sense(name):
    scorer, batch = prepared(name, BARE), batch_of(BARE, "bank river . bank")
    firm, shore, *_ = probabilities(scorer, batch)
    assert firm >= shore
    assert_parts_add_up(scorer, batch)


@each_method
def test_words_with_no_latin_letters_have_no_terms_and_still_score(name):
    thesaurus = thesaurus_of(synset("a", "川"), synset("b", "川"))
    assert_parts_add_up(prepared(name, thesaurus), batch_of(thesaurus, "川 川"))


@each_method
def test_a_synset_may_have_no_words(name):
    thesaurus = thesaurus_of(
        synset("firm", "bank", hypernym="gap"),
        synset("shore", "bank"),
        synset("shop", "store", hypernym="gap"),
        synset("gap", "", "unnamed business"),
    )
    assert_parts_add_up(prepared(name, thesaurus), batch_of(thesaurus, "bank store"))


@each_method
def test_candidates_may_come_from_two_entries_that_share_a_synset(name):
    thesaurus = thesaurus_of(synset("a", "glass glasses"), synset("b", "glass"), synset("c", "eye"))
    batch = batch_of(thesaurus, "glass eye")
    batch = replace(batch, candidates=Ragged.of([[1, 0, 2], [3]]), fit=np.array([0, -0.5, -0.5, 0]))
    assert_parts_add_up(prepared(name, thesaurus), batch)


@each_method
def test_an_entry_that_fits_the_form_badly_does_not_win(name):
    thesaurus = thesaurus_of(
        synset("a", "glasses"), synset("b", "glass", "an eye", hypernym="c"), synset("c", "eye")
    )
    batch = batch_of(thesaurus, "glasses eye")
    batch = replace(batch, candidates=Ragged.of([[0, 1], [2]]), fit=np.array([0, -3, 0.0]))
    scorer = prepared(name, thesaurus)
    assert probabilities(scorer, batch)[0] > 0.5
    assert_parts_add_up(scorer, batch)


@each_method
def test_one_word_repeated_with_no_sentence_break(name):
    scores = probabilities(prepared(name, BARE), batch_of(BARE, "bank " * 10_000))
    np.testing.assert_allclose(scores, np.tile(scores[:2], 10_000))


@each_method
def test_the_users_sense_joins_through_its_hypernym_or_definition(name):
    base = thesaurus_of(
        synset("snake", "python", "a large reptile", hypernym="reptile", count=5),
        synset("reptile", "reptile", "a cold animal"),
        synset("language", "language", "symbols for software"),
        *(synset(f"other{n}", f"thing{'s' * n}", "an ordinary object", count=9) for n in range(30)),
    )
    sense = {"id": "py", "lemmas": ["python"], "pos": "NOUN", "hypernyms": ["language%language"]}
    line = json.dumps(sense | {"definition": "a language for scripting software"})
    thesaurus = extend(base, line.encode(), "senses.jsonl")
    scorer = prepared(name, thesaurus, base)
    batch = batch_of(thesaurus, "python language", "python reptile")
    account = scorer.explain(batch, 0)[1]
    assert account.influences or "software" in account.terms
    if name.startswith("irad"):
        scores = probabilities(scorer, batch)
        assert scores[1] > scores[0]
        assert scores[3] > scores[4]


@pytest.mark.parametrize(
    ("method", "setting", "value"),
    [
        (SanPaper, "threshold", "0.001"),
        (SanPaper, "threshold", 0),
        (VeronisIde, "weighting", "tf_idf"),
        (PageRank, "damping", 1),
        (IradPaper, "similarity", "jaccard"),
        (IradPaper, "term_frequency", None),
        (IradPaper, "context", "paragraph"),
    ],
)
def test_a_bad_setting_is_named(method, setting, value):
    with pytest.raises(SettingError, match=setting):
        method(**{setting: value})
