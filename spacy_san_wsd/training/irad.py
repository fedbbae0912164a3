"""`python -m spacy_san_wsd.training.irad` rewrites the few numbers that `irad` mixes with."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import product

import numpy as np
from tqdm import tqdm

from spacy_san_wsd.evaluation.answers import sentences_as_documents
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.irad.mixed import (
    COUNTS,
    MIXTURE_FILE,
    MixedScorer,
    Mixture,
    sense_priors,
)
from spacy_san_wsd.methods.irad.terms import TermIndex
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.windows import SCOPES
from spacy_san_wsd.thesaurus.load import load_thesaurus
from spacy_san_wsd.training.folds import Fold, folds, right_candidates
from spacy_san_wsd.training.regression import Choices, fit_weights

DOCUMENT_STEP = 5  # Three weights need no more text.
SMOOTHINGS = list(product((10, 30, 100), (300, 1000, 3000)))  # For the sentence and the document.


def fit_mixture(
    index: TermIndex, held_out: Sequence[Fold], smoothings: Iterable[Sequence[int]]
) -> Mixture:
    def trial(amounts: Sequence[int]) -> tuple[float, Mixture]:
        smoothing = dict(zip(SCOPES, map(float, amounts), strict=True))
        parts = [part for fold in held_out for part in _choices(index, fold, smoothing)]
        choices = Choices.joined(parts)
        weights = fit_weights(choices)
        likelihood = np.log(choices.chance_of_right(choices.probabilities(weights))).sum()
        named = dict(zip((COUNTS, *SCOPES), weights.round(2).tolist(), strict=True))
        return likelihood, Mixture(named, smoothing)

    return max(map(trial, smoothings), key=lambda result: result[0])[1]


def _choices(index: TermIndex, fold: Fold, smoothing: dict[str, float]) -> Iterable[Choices]:
    """Each sentence is also read as a document of its own, so that short texts count too."""
    thesaurus = fold.knowledge.thesaurus
    scorer = MixedScorer(index, sense_priors(fold.knowledge), Mixture({}, smoothing))
    some = fold.held_out.select(np.arange(0, len(fold.held_out.document_ids), DOCUMENT_STEP))
    for corpus in (some, sentences_as_documents(some)):
        batch = batch_from_corpus(corpus, thesaurus)
        right = right_candidates(corpus, batch, thesaurus)
        is_labelled = np.bincount(batch.owners, right) > 0
        features, kept = (
            np.column_stack([*scorer.features(batch).values()]),
            is_labelled[batch.owners],
        )
        sizes = batch.candidates.lengths()[is_labelled]
        yield Choices(features[kept], right[kept], sizes, np.zeros(len(sizes)))


if __name__ == "__main__":
    knowledge = Knowledge.of(load_thesaurus())
    mixture = fit_mixture(TermIndex.of(knowledge), [*folds(knowledge)], tqdm(SMOOTHINGS, "Fitting"))
    MIXTURE_FILE.write_text(json.dumps(asdict(mixture), indent=2) + "\n")
