"""NumPy 1 on Windows makes 32-bit integers by default."""

import numpy as np
import pytest

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import METHODS, method_named
from spacy_san_wsd.methods.probabilities import probabilities
from tests.methods.generated import scratch_cache
from tests.methods.real import JURY, LOAN, RIVER, tagged_batch
from tests.tiny import batch_of, corpus_of, synset, thesaurus_of


def narrow_the_default(monkeypatch):
    def narrowed(make):
        def make_narrow(*arguments, **options):
            made = make(*arguments, **options)
            is_explicit = any(a is np.int64 for a in (*arguments, *options.values()))
            return made if is_explicit or made.dtype != np.int64 else made.astype(np.int32)

        return make_narrow

    for name in ("arange", "full"):
        monkeypatch.setattr(np, name, narrowed(getattr(np, name)))


@pytest.mark.parametrize("name", [name for name in METHODS if name != "san_encoder"])
def test_scores_are_the_same(name, knowledge, wordnet, monkeypatch):
    scorer = method_named(name).prepare(knowledge)
    documents = ([RIVER, LOAN], [JURY], [LOAN])
    expected = probabilities(scorer, tagged_batch(wordnet, *documents))
    narrow_the_default(monkeypatch)
    assert probabilities(scorer, tagged_batch(wordnet, *documents)) == pytest.approx(expected)


def test_the_tables_are_the_same(monkeypatch):
    @scratch_cache()
    def scores():
        thesaurus = thesaurus_of(
            synset("firm", "bank", "keeps money", count=1, hypernym="cash"),
            synset("shore", "bank", "land beside a river", count=1, hypernym="stream"),
            synset("stream", "river"),
            synset("cash", "money"),
        )
        knowledge = Knowledge.of(thesaurus, lambda: corpus_of(thesaurus, "money bank%firm"))
        return probabilities(
            method_named("san").prepare(knowledge), batch_of(thesaurus, "money bank")
        )

    expected = scores()
    narrow_the_default(monkeypatch)
    assert scores() == pytest.approx(expected)
