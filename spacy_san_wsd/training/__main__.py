"""`python -m spacy_san_wsd.training MASC [METHOD ...]` rewrites the package's weight files."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from tqdm import tqdm

from spacy_san_wsd.candidates import odds
from spacy_san_wsd.evaluation.masc import TAGGER
from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.readings import Readings
from spacy_san_wsd.methods.san import San, SanEncoder, SanWordnet
from spacy_san_wsd.methods.san.model import USAGE
from spacy_san_wsd.methods.san.settings import WEIGHTS_FOLDER
from spacy_san_wsd.thesaurus.load import load_thesaurus
from spacy_san_wsd.training.folds import Fold, folds, masc_fold
from spacy_san_wsd.training.plain_text import plain_samples
from spacy_san_wsd.training.readings import (
    ReadingSample,
    fit_odds,
    fit_reading_weights,
    held_out_readings,
)
from spacy_san_wsd.training.san import fit_samples, samples_of
from spacy_san_wsd.training.usage import fit_usage

METHODS = {method.name: method for method in (SanWordnet(), San(), SanEncoder())}


def fit(masc: Path, names: Sequence[str]) -> None:
    knowledge, nlp = Knowledge.of(load_thesaurus()), spacy.load(TAGGER)
    held_out = [masc_fold(knowledge, masc), *folds(knowledge)]
    samples = [
        ReadingSample.of(fold, nlp, text)
        for fold in tqdm(held_out, "Reading")
        for text in plain_samples(nlp, fold)
    ]
    write_odds(fit_odds(samples))
    on_raw_text = dict(zip(samples, held_out_readings(samples), strict=True))
    for name in names:
        fit_method(METHODS[name], held_out, on_raw_text)
    (WEIGHTS_FOLDER / f"{USAGE}.json").write_text(as_json(fit_usage(held_out)))


def write_odds(fitted: Mapping[str, odds.Odds]) -> None:
    for name, (space, weights) in fitted.items():
        text = json.dumps(space.named(weights), indent=0)
        (odds.WEIGHTS_FOLDER / f"{name}.json").write_text(text + "\n")


def fit_method(
    method: SanWordnet, held_out: Sequence[Fold], on_raw_text: Mapping[ReadingSample, Readings]
) -> None:
    weights = fit_samples(
        [each for fold in tqdm(held_out, method.name) for each in samples_of(method, fold)]
    )
    weights |= fit_reading_weights(method, weights, on_raw_text)
    (WEIGHTS_FOLDER / f"{method.name}.json").write_text(as_json(weights))


def as_json(weights: Mapping[str, Sequence[float]]) -> str:
    """One feature on each line."""
    lines = ",\n".join(f"  {json.dumps(name)}: {list(row)}" for name, row in weights.items())
    return f"{{\n{lines}\n}}\n"


if __name__ == "__main__":
    masc, *names = sys.argv[1:] or sys.exit(__doc__)
    for name in names:
        check_choice("method", name, METHODS)
    # Each fold's tables are of no use afterwards, so they stay out of the user's cache.
    with TemporaryDirectory() as scratch:
        os.environ["SAN_WSD_CACHE"] = scratch
        fit(Path(masc), names or list(METHODS))
