"""The weights of readings: those of spelling and grammar, and then those of a method's context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from spacy.language import Language

from spacy_san_wsd.candidates.finder import Finder, Proposed
from spacy_san_wsd.candidates.odds import TEMPLATES, FeatureSpace, Odds
from spacy_san_wsd.methods.readings import READING_CLASSES, Readings
from spacy_san_wsd.methods.san import SanWordnet
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.model import SanModel, Weights
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, offsets_from
from spacy_san_wsd.training.folds import Fold
from spacy_san_wsd.training.gold import Gold
from spacy_san_wsd.training.plain_text import ReadText
from spacy_san_wsd.training.regression import Choices, fit_weights

# A template with more cells has a higher penalty, so that the simple ones explain what they can.
PENALTY, TYPICAL_CELLS, PENALTY_GROWTH, MOST_PENALTY = 7.0, 300, 0.3, 10
LEAST_WEIGHT = 0.06  # A smaller one is not worth its line in the file.
# The part of its words that SemCor skips or mistags by a slip, by maximum likelihood. Taken at
# their word, those would lower every score.
SLIPS = 0.004


@dataclass(frozen=True, eq=False)
class ReadingSample:
    fold: Fold
    finder: Finder
    proposed: Proposed
    gold: Gold

    @classmethod
    def of(cls, fold: Fold, nlp: Language, text: ReadText) -> "ReadingSample":
        finder, gold = (
            Finder(fold.knowledge, nlp),
            Gold.of(text, fold.knowledge.thesaurus, fold.is_complete),
        )
        return cls(fold, finder, finder.propose(text.docs), gold)


def fit_odds(samples: Sequence[ReadingSample]) -> dict[str, Odds]:
    return {name: _fit_odds(name, samples) for name in TEMPLATES}


def held_out_readings(samples: Sequence[ReadingSample]) -> list[Readings]:
    """Each sample's, with odds from the other folds. Its own would look too good beside context."""
    folds = dict.fromkeys(sample.fold for sample in samples)
    odds = {fold: fit_odds([each for each in samples if each.fold is not fold]) for fold in folds}
    return [sample.finder.weigh(sample.proposed, odds[sample.fold]).readings for sample in samples]


def _fit_odds(name: str, samples: Sequence[ReadingSample]) -> Odds:
    space = FeatureSpace(name, samples[0].fold.knowledge.thesaurus)
    parts = []
    for sample in samples:
        proposals = sample.proposed.proposals[name]
        candidates = sample.finder.lexicon.senses.take(proposals.readings)
        right, settled = sample.gold.judge(
            proposals.firsts, proposals.lasts, proposals.is_split, candidates, proposals.offsets
        )
        kept, sizes = settled[proposals.choices], np.diff(proposals.offsets)[settled]
        places = space.places(sample.proposed.columns[name]).T[kept].astype(np.int32)
        parts.append((places, right[kept], sizes, np.full(len(sizes), sample.gold.is_complete)))
    places, right, sizes, has_none = map(np.concatenate, zip(*parts, strict=True))
    used = np.flatnonzero(np.bincount(places.ravel()))
    rows = np.arange(0, places.size + 1, len(space.templates), dtype=np.int32)
    features = csr_array((np.ones(places.size, np.float32), places.ravel(), rows))[:, used]
    cells = np.diff(space.offsets)[space.offsets.searchsorted(used, "right") - 1]
    penalties = PENALTY * np.minimum(cells / TYPICAL_CELLS, MOST_PENALTY) ** PENALTY_GROWTH
    weights = np.zeros(space.offsets[-1])
    weights[used] = _sparse_regression(features, right, sizes, has_none, penalties)
    return Odds(space, weights.round(2) * (np.abs(weights) >= LEAST_WEIGHT))


def _sparse_regression(
    features: csr_array, right: Bools, sizes: Ints, has_none: Bools, penalties: Floats
) -> Floats:
    firsts = offsets_from(sizes)[:-1]
    none_is_right = ~np.logical_or.reduceat(right, firsts)
    # Searching in units of each feature's frequency takes far fewer steps.
    scale = (0.05 * features.sum(axis=0) + penalties) ** -0.5

    def loss_and_gradient(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        odds = np.exp(np.clip(features @ weights.astype(np.float32), -40, 40), dtype=float)
        total = np.add.reduceat(odds, firsts) + has_none
        wanted = np.add.reduceat(odds * right, firsts) + none_is_right
        excess = odds / total.repeat(sizes) - odds * right / wanted.repeat(sizes)
        loss = np.log(total / wanted).sum() + penalties @ weights**2 / 2
        return float(loss), (excess.astype(np.float32) @ features + penalties * weights) * scale

    options = {"maxiter": 300, "ftol": 2e-6}
    return (
        scale
        * minimize(loss_and_gradient, 0 * scale, jac=True, method="L-BFGS-B", options=options).x
    )


def fit_reading_weights(
    method: SanWordnet, weights: Weights, samples: Mapping[ReadingSample, Readings]
) -> dict[str, list[float]]:
    parts = []
    for sample, readings in samples.items():
        model = method.with_weights(sample.fold.knowledge, weights)
        parts.append(_reading_choices(model, readings, sample.gold))
    names = model.reading_feature_names
    start = np.zeros((len(names), len(READING_CLASSES)))
    start[names.index("reading_form")] = 1
    fitted = fit_weights(Choices.joined(parts), start.ravel()).reshape(start.shape)
    return dict(zip(names, (fitted.round(3) + 0).tolist(), strict=True))


def _reading_choices(model: SanModel, readings: Readings, gold: Gold) -> Choices:
    """Each class of reading has its own columns. "No sense" is a choice's last row, of zeros."""
    batch = readings.batch
    values = model.reading_features(readings, model.evaluate(Context(batch, model.network)))
    right, settled = gold.judge(
        batch.starts,
        readings.lasts,
        readings.lasts >= batch.ends,
        batch.candidates,
        readings.offsets,
    )
    features: Floats = np.zeros((len(batch), len(values), len(READING_CLASSES)), np.float32)
    features[np.arange(len(batch)), :, readings.classes] = values.T
    kept, sizes = settled[readings.choices], np.diff(readings.offsets)[settled]
    features, right, ends = features[kept].reshape(kept.sum(), -1), right[kept], sizes.cumsum()
    noise = np.zeros(len(sizes))
    if gold.is_complete:
        none_is_right = ~np.logical_or.reduceat(right, ends - sizes)
        is_word = (readings.lasts == batch.starts)[readings.offsets[:-1][settled]]
        noise[none_is_right & is_word] = SLIPS
        features, right = (
            np.insert(features, ends, 0, axis=0),
            np.insert(right, ends, none_is_right),
        )
        sizes = sizes + 1
    return Choices(features, right, sizes, noise)
