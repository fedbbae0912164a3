from types import SimpleNamespace

import numpy as np
import pytest

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.baselines import Random
from spacy_san_wsd.methods.probabilities import probabilities, winners
from tests.tiny import batch_of, synset, thesaurus_of

TINY = thesaurus_of(synset("firm", "bank"), synset("shore", "bank"), synset("stream", "river"))
BATCH = batch_of(TINY, "bank river bank")


def giving(*scores):
    return SimpleNamespace(score=lambda batch: np.array(scores))


def test_scores_become_shares_and_the_earlier_sense_wins_a_tie():
    scores = probabilities(giving(1, 3, 7, 0, 0), BATCH)
    assert scores.tolist() == [0.25, 0.75, 1, 0.5, 0.5]
    assert winners(BATCH, scores).tolist() == [1, 2, 3]


@pytest.mark.parametrize("scores", [(1, 2), (1, 1, 1, 1, -1), (1, 1, 1, 1, np.nan)])
def test_a_method_that_breaks_the_protocol_is_told_so(scores):
    with pytest.raises(SettingError, match="one finite number"):
        probabilities(giving(*scores), BATCH)


def test_random_depends_on_its_seed_and_document_alone():
    alone = Random(1).score(BATCH)
    assert Random(1).score(batch_of(TINY, "bank", "bank river bank"))[2:].tolist() == alone.tolist()
    assert Random(2).score(BATCH).tolist() != alone.tolist()
