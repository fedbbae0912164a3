from dataclasses import replace

from spacy_san_wsd.evaluation.fit.folds import folds
from spacy_san_wsd.evaluation.fit.irad import fit_mixture
from spacy_san_wsd.methods.irad.lexicon import Lexicon


def test_fitting_finds_that_each_part_helps_and_that_context_needs_smoothing(knowledge):
    fold = next(folds(knowledge))
    fold = replace(fold, held_out=fold.held_out.select([0]))
    mixture = fit_mixture(Lexicon.of(knowledge), [fold], [(0.001, 0.001), (30, 300)])
    assert mixture.smoothing == {"sentence": 30, "document": 300}
    assert min(mixture.weights.values()) > 0
