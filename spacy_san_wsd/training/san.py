"""The weights of `san` and its relatives: one for each feature and part of speech."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.answers import sentences_as_documents
from spacy_san_wsd.methods.batch import batch_from_corpus
from spacy_san_wsd.methods.san import SanWordnet
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.model import COARSE_GROUP, REPEATS, SanModel
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.training.folds import Fold, right_candidates
from spacy_san_wsd.training.regression import Choices, fit_weights

# One document in this many is also read a sentence at a time, so that short texts are calibrated.
SHORT_TEXT_EVERY = 3
# The second round's features depend on the other weights, so the fit is run until the two agree.
ROUNDS = 3
# An entry with more uses in a sample is drawn less often, so that "be" does not set the weights.
COMMON_ENTRY = 60
# The part of the uses in a word's commonest sense that are drawn. Which sense that is differs in
# users' fields, so the weights should lean on it less than these corpora alone would have them.
COMMONEST_SENSE = 0.65


@dataclass(frozen=True, eq=False)
class Sample:
    model: SanModel
    context: Context
    values: Floats  # (features, candidates)
    right: Bools
    noise: float

    @classmethod
    def of(cls, model: SanModel, corpus: Corpus, noise: float) -> "Sample":
        thesaurus = model.network.thesaurus
        batch = batch_from_corpus(corpus, thesaurus)
        # A context of its own, so that the large arrays that measuring leaves there can go.
        values, context = (
            model.measure(Context(batch, model.network)),
            Context(batch, model.network),
        )
        right = right_candidates(corpus, batch, thesaurus)
        return cls(model, context, values.astype(np.float32), right, noise)

    def features(self, weights: Floats) -> Floats:
        return self.model.features(self.context, self.values, weights)[0]

    def summed(self, weights: Floats) -> Floats:
        """As features: the logits, and the support of each sense's group if the model has any."""
        context = self.context
        logits = (self.features(weights) * weights[:, context.pos[context.owners]]).sum(axis=0)
        if self.model.coarse_groups is None:
            return logits[None]
        return np.array([logits, self.model.group_support(context, logits)])

    def choices(self, features: Floats, commonest: float) -> Iterator[Choices]:
        """The labelled choices of each part of speech."""
        context, owners = self.context, self.context.owners
        is_labelled = np.bincount(owners, self.right, len(context.batch)) > 0
        is_labelled &= context.sizes > 1
        drawn = is_labelled & thinned(context.entries, is_labelled)
        priors = self.model.priors[context.senses]
        is_commonest = np.bincount(owners, self.right & (priors == context.best(priors))) > 0
        drawn &= ~is_commonest | (np.random.RandomState(1).rand(len(drawn)) < commonest)
        for pos in range(len(POS_NAMES)):
            kept = (drawn & (context.pos == pos))[owners]
            sizes = np.unique(owners[kept], return_counts=True)[1]
            yield Choices(
                features.T[kept], self.right[kept], sizes, np.full(len(sizes), self.noise)
            )


def thinned(entries: Ints, is_labelled: Bools) -> Bools:
    uses = np.bincount(entries, is_labelled)[entries]
    return np.random.RandomState(0).rand(len(entries)) < np.sqrt(COMMON_ENTRY / np.maximum(uses, 1))


def samples_of(method: SanWordnet, fold: Fold) -> list[Sample]:
    model = method.with_weights(fold.knowledge, {})
    some = fold.held_out.select(np.arange(0, len(fold.held_out.document_ids), SHORT_TEXT_EVERY))
    return [
        Sample.of(model, text, fold.noise) for text in (fold.held_out, sentences_as_documents(some))
    ]


def fit_samples(samples: Sequence[Sample]) -> dict[str, list[float]]:
    names = [*samples[0].model.scopes, REPEATS]
    weights = np.zeros((len(names), len(POS_NAMES)), np.float32)
    for _ in range(ROUNDS):
        parts = (sample.choices(sample.features(weights), COMMONEST_SENSE) for sample in samples)
        for pos, choices in enumerate(_by_pos(parts)):
            weights[:, pos] = fit_weights(choices, weights[:, pos])
    # One factor, and one weight for the groups, calibrate the scores on text as it comes. A noisy
    # corpus takes several keys for right, so it cannot tell the chance of one.
    exact = [sample for sample in samples if not sample.noise]
    for _ in range(ROUNDS):
        by_pos = _by_pos(sample.choices(sample.summed(weights), 1) for sample in exact)
        factors, *of_group = np.transpose([fit_weights(choices) for choices in by_pos])
        weights *= factors
    rows = np.vstack([weights.astype(float), *of_group]).round(3) + 0
    return dict(zip([*names, COARSE_GROUP], rows.tolist(), strict=False))


def _by_pos(parts: Iterable[Iterable[Choices]]) -> list[Choices]:
    return list(map(Choices.joined, zip(*parts, strict=True)))
