"""The weights of `san` and its relatives: one for each feature and part of speech."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.answers import sentences_as_documents
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.san import SanWordnet
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.model import REPEATS, SanModel
from spacy_san_wsd.storage.arrays import Bools, Floats
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.training.folds import Fold, right_candidates
from spacy_san_wsd.training.regression import Choices, fit_weights

# One document in this many is also read a sentence at a time, so that short texts are calibrated.
SHORT_TEXT_EVERY = 3
# The repeats feature depends on the other weights, so the fit is run until the two agree.
ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Sample:
    scorer: SanModel
    context: Context
    features: Floats  # (ambiguous candidates, features) All but the repeats.
    right: Bools

    @classmethod
    def of(cls, scorer: SanModel, corpus: Corpus) -> "Sample":
        thesaurus = scorer.network.thesaurus
        batch = batch_from_corpus(corpus, thesaurus)
        context = Context(batch, scorer.network)
        features = np.vstack([group.measure(context) for group in scorer.groups.values()]).T
        right = right_candidates(corpus, batch, thesaurus)[context.ambiguous]
        # A new context, without the large arrays that the first has worked out.
        return cls(scorer, Context(batch, scorer.network), features, right)

    def choices(self, weights: Floats) -> Iterator[Choices]:
        """The labelled choices of each part of speech. `weights` is (pos, features + 1)."""
        owners = self.context.owners
        pos = self.context.pos[owners]
        first_round = (self.features * weights[pos, :-1]).sum(axis=1)
        features = np.column_stack([self.features, self.scorer.repeats(self.context, first_round)])
        labelled = np.bincount(owners, self.right)[owners] > 0
        for part in range(len(POS_NAMES)):
            kept = labelled & (pos == part)
            sizes = np.unique(owners[kept], return_counts=True)[1]
            yield Choices(features[kept], self.right[kept], sizes)


def samples_of(method: SanWordnet, fold: Fold) -> list[Sample]:
    scorer = method.with_weights(fold.knowledge, {})
    some = fold.held_out.select(np.arange(0, len(fold.held_out.document_ids), SHORT_TEXT_EVERY))
    return [Sample.of(scorer, fold.held_out), Sample.of(scorer, sentences_as_documents(some))]


def fit_samples(samples: Sequence[Sample]) -> dict[str, list[float]]:
    names = [feature for group in samples[0].scorer.groups.values() for feature in group.features]
    weights = np.zeros((len(POS_NAMES), len(names) + 1))
    for _ in range(ROUNDS):
        by_pos = zip(*(sample.choices(weights) for sample in samples), strict=True)
        weights = np.array([fit_weights(_joined(choices)) for choices in by_pos])
    return dict(zip([*names, REPEATS], (weights.T.round(3) + 0).tolist(), strict=True))


def _joined(parts: Sequence[Choices]) -> Choices:
    return Choices(
        np.concatenate([part.features for part in parts]),
        np.concatenate([part.right for part in parts]),
        np.concatenate([part.sizes for part in parts]),
    )
