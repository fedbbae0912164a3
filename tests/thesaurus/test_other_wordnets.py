import os
from pathlib import Path

import numpy as np
import pytest

from spacy_san_wsd.evaluation.answers import answer, keys_of
from spacy_san_wsd.evaluation.scores import score
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San
from spacy_san_wsd.methods.san.notes import UNRATED, load_ratings
from spacy_san_wsd.storage.tables import to_arrays
from spacy_san_wsd.thesaurus.load import load_thesaurus

pytestmark = pytest.mark.heavy

DEBIAN = Path("/usr/share/wordnet")


def f1_of_san(data, thesaurus):
    answers = answer(data.corpus, thesaurus, San().prepare(Knowledge.of(thesaurus)))
    return score(data.gold, keys_of(answers)).f1.value


def test_debians_copy_differs_only_in_its_offsets(wordnet, require):
    require((DEBIAN / "index.sense").exists(), "needs wordnet-base and wordnet-sense-index")
    nltks, debians = to_arrays(wordnet), to_arrays(load_thesaurus(str(DEBIAN)))
    different = {name for name in nltks if not np.array_equal(nltks[name], debians[name])}
    assert different == {"synsets.ids.utf8", "fingerprint"}


@pytest.fixture(scope="module")
def oewn(require):
    path = os.environ.get("SAN_WSD_TEST_OEWN")
    require(path, "needs Open English WordNet: point SAN_WSD_TEST_OEWN at its WN-LMF file")
    return load_thesaurus(path)


def test_the_usage_notes_carry_over_to_open_english_wordnet_by_key(wordnet, oewn):
    def by_key(thesaurus):
        ratings = load_ratings(Knowledge.of(thesaurus)).ratings
        return {thesaurus.senses.keys[s]: ratings[s] for s in np.flatnonzero(ratings != UNRATED)}

    old, new = by_key(wordnet), by_key(oewn)
    assert new.items() <= old.items()
    assert len(new) >= 0.99 * len(old)


def test_open_english_wordnet_scores_nearly_as_well(wordnet, oewn, evaluation_sets):
    data = load_set("ALL", evaluation_sets)
    assert "smartphone" in oewn.entries.by_lemma[0]
    assert f1_of_san(data, oewn) >= f1_of_san(data, wordnet) - 0.025
