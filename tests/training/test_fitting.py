import numpy as np
import pytest

from spacy_san_wsd.evaluation.ablate import ablation_table
from spacy_san_wsd.evaluation.sets import load_set
from spacy_san_wsd.methods.knowledge import labelled_senses
from spacy_san_wsd.methods.san import San, SanWordnet
from spacy_san_wsd.training.folds import Fold, folds
from spacy_san_wsd.training.regression import Choices, fit_weights
from spacy_san_wsd.training.san import fit_samples, samples_of


def test_regression_finds_the_log_odds():
    # The candidate with the feature is right in three choices out of four.
    right = np.array(([True, False] * 3 + [False, True]) * 500)
    choices = Choices(np.array([[1.0], [0.0]] * 2000), right, np.full(2000, 2), np.zeros(2000))
    assert fit_weights(choices) == pytest.approx([np.log(3)], abs=0.01)


def test_with_noise_a_few_wrong_labels_hold_a_weight_back_less():
    right = np.array(([True, False] * 49 + [False, True]) * 40)
    features, sizes = np.array([[1.0], [0.0]] * 2000), np.full(2000, 2)
    plain, noisy = (
        fit_weights(Choices(features, right, sizes, np.full(2000, noise))) for noise in (0, 0.03)
    )
    assert plain == pytest.approx([np.log(49)], abs=0.15)
    assert noisy > plain + 1


def test_a_fold_knows_nothing_of_its_held_out_documents(knowledge):
    fold = next(folds(knowledge))
    held = set(fold.held_out.document_ids.tolist())
    assert held
    assert held.isdisjoint(fold.knowledge.corpus.document_ids.tolist())
    labels = labelled_senses(fold.held_out, knowledge.base)
    seen = np.bincount(labels[labels >= 0], minlength=len(knowledge.counts))
    assert (fold.knowledge.counts <= np.maximum(knowledge.counts - seen, 0)).all()
    entries = fold.knowledge.base.entries
    ranked = fold.knowledge.counts[entries.senses[entries.by_lemma[0]["jury"]]].tolist()
    assert ranked == sorted(ranked, reverse=True)


def test_fitting_gives_every_feature_a_weight_for_each_part_of_speech(knowledge):
    weights = fit_samples(
        samples_of(SanWordnet(), Fold(knowledge, knowledge.corpus.select([0, 1])))
    )
    assert {"count", "sentence", "document", "repeats"} <= set(weights)
    assert len(weights["count"]) == 4
    assert min(weights["count"]) > 0.5
    assert "coarse_group" not in weights


def test_the_default_gets_a_weight_for_coarse_groups_too(knowledge):
    weights = fit_samples(samples_of(San(), Fold(knowledge, knowledge.corpus.select([0, 1]))))
    assert list(weights)[-2:] == ["repeats", "coarse_group"]
    assert len(set(weights["coarse_group"])) == 4


def test_the_ablation_shows_that_counts_matter(knowledge, evaluation_sets):
    table = ablation_table(load_set("semeval2007", evaluation_sets), knowledge, ["counts"])
    name, _, change, _ = table.splitlines()[-1].strip("| ").split("|")
    assert name.strip() == "`counts`"
    assert float(change) < -2
