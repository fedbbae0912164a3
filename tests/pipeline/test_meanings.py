import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.pipeline.synset import synset_at


@pytest.fixture(scope="module")
def wsd(nlp):
    return nlp.get_pipe("san_wsd")


def test_the_coarse_sense_is_the_group_with_the_highest_sum(nlp, wsd):
    doc = nlp("The bank raised the interest on its loans, and the line went dead.")
    stored = dict(doc.user_data)
    for token in (token for token in doc if token._.sense):
        totals = {}
        for key, score in token._.sense_candidates:
            [group] = {s.coarse for s in wsd.senses(key.partition("%")[0]) if s.key == key}
            totals[group] = totals.get(group, 0) + score
        assert token._.coarse_sense == max(totals, key=totals.get)
        assert token._.coarse_score == pytest.approx(max(totals.values()))
    assert doc[1]._.coarse_score > doc[1]._.sense_score
    assert (doc[0]._.coarse_sense, doc[0]._.coarse_score) == ("", 0.0)
    assert doc.user_data == stored


def test_a_group_is_named_by_its_commonest_member(wsd):
    found = wsd.senses("bank", "NOUN")
    assert len(found) == 10 > len({sense.coarse for sense in found}) > 2
    for sense in found:
        assert sense.coarse == next(other.key for other in found if other.coarse == sense.coarse)


def test_unrelated_meanings_seldom_share_a_group(wsd):
    lines = (
        (Path(__file__).parents[1] / "data" / "blind" / "homonyms.jsonl").read_text().splitlines()
    )
    joined = []
    for word in map(json.loads, lines):
        coarse = {sense.key: sense.coarse for sense in wsd.senses(word["lemma"])}
        groups = [{coarse[key] for key in keys} for keys in word["meanings"]]
        joined.append(any(one & other for one, other in combinations(groups, 2)))
    assert len(joined) == 50
    assert sum(joined) <= 3


def test_an_entry_with_no_notes_has_derived_groups_and_namesakes_stay_apart(wsd):
    assert len({sense.coarse for sense in wsd.senses("apricot")}) > 1
    assert len({sense.coarse for sense in wsd.senses("Swahili")}) == 1
    assert all(sense.coarse == sense.key for sense in wsd.senses("Springfield"))


@pytest.mark.parametrize(
    ("word", "pos", "lemmas"),
    [
        ("geese", None, ["goose"]),
        ("saw", "VERB", ["saw", "see"]),
        ("Ice  Creams", None, ["ice_cream"]),
        ("ICE_CREAM", "noun", ["ice_cream"]),
        ("mothers-in-law", None, ["mother-in-law"]),
        ("turned off", "VERB", ["turn_off"]),
        ("Zürich", "PROPN", ["zurich"]),
        ("geese", "ADV", []),
        ("", None, []),
    ],
)
def test_senses_looks_up_any_form(wsd, word, pos, lemmas):
    assert list(dict.fromkeys(s.key.partition("%")[0] for s in wsd.senses(word, pos))) == lemmas


def test_a_bad_part_of_speech(wsd):
    with pytest.raises(SettingError, match="NOUN"):
        wsd.senses("bank", "thing")


def test_similarity_crosses_parts_of_speech_and_reaches_the_users_senses(plain, extra_senses):
    wsd = plain.create_pipe("san_wsd", config={"extra_senses": extra_senses})
    kubelet, software, swimmer, swim = (
        wsd.senses(*each)[0].synset
        for each in (["node agents"], ["software"], ["swimmer"], ["swim", "VERB"])
    )
    assert np.linalg.norm(kubelet.vector) == pytest.approx(1)
    assert swim.similarity(swim) == pytest.approx(1)
    assert swimmer.similarity(swim) > swimmer.similarity(software) + 0.3
    assert software.similarity(kubelet) > swimmer.similarity("local:kubelet") + 0.3
    assert software.path_similarity(kubelet) == 1 / 3
    assert wsd.senses("kubelet")[0].coarse == "local:kubelet"


@pytest.mark.parametrize("pos", [0, 1], ids=["nouns", "verbs"])
def test_the_hierarchy_measures_equal_nltks(wordnet, pos):
    draw, indices = random.Random(0), np.flatnonzero(wordnet.synsets.pos == pos).tolist()
    for _ in range(150):
        first = draw.randrange(len(indices) - 30)
        second = draw.choice([first + draw.randrange(30), draw.randrange(len(indices))])
        one, other = (synset_at(wordnet, indices[place]) for place in (first, second))
        assert one.path_similarity(other) == one.to_nltk().path_similarity(other.to_nltk())
        assert one.wup_similarity(other) == one.to_nltk().wup_similarity(other.to_nltk())
