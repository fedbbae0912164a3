from dataclasses import replace

from spacy_san_wsd.methods.irad.terms import TermIndex
from spacy_san_wsd.training.folds import folds
from spacy_san_wsd.training.irad import fit_mixture


def test_fitting_finds_that_each_part_helps_and_that_context_needs_smoothing(knowledge):
    fold = next(folds(knowledge))
    fold = replace(fold, held_out=fold.held_out.select([0]))
    mixture = fit_mixture(TermIndex.of(knowledge), [fold], [(0.001, 0.001), (30, 300)])
    assert mixture.smoothing == {"sentence": 30, "document": 300}
    assert min(mixture.weights.values()) > 0
