import os
from pathlib import Path

import numpy as np
import pytest

from spacy_san_wsd.evaluation.answers import answer, keys_of
from spacy_san_wsd.evaluation.scores import score
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San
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


def test_open_english_wordnet_scores_nearly_as_well(wordnet, evaluation_sets, require):
    path = os.environ.get("SAN_WSD_TEST_OEWN")
    require(path, "needs Open English WordNet: point SAN_WSD_TEST_OEWN at its WN-LMF file")
    oewn, data = load_thesaurus(path), load_set("ALL", evaluation_sets)
    assert "smartphone" in oewn.entries.by_lemma[0]
    assert f1_of_san(data, oewn) >= f1_of_san(data, wordnet) - 0.025
