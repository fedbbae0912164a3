"""`python -m spacy_san_wsd.training [METHOD ...]` rewrites the package's weight files."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from tempfile import TemporaryDirectory

from tqdm import tqdm

from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San, SanEncoder, SanWordnet
from spacy_san_wsd.methods.san.settings import WEIGHTS_FOLDER
from spacy_san_wsd.thesaurus.load import load_thesaurus
from spacy_san_wsd.training.folds import GENRES, folds
from spacy_san_wsd.training.san import Sample, fit_samples, samples_of

METHODS = {method.name: method for method in (SanWordnet(), San(), SanEncoder())}


def main(names: Sequence[str]) -> None:
    for name in names:
        check_choice("method", name, METHODS)
    knowledge = Knowledge.of(load_thesaurus())
    samples: dict[str, list[Sample]] = {name: [] for name in names}
    # Each fold's tables are of no use afterwards, so they stay out of the user's cache.
    with TemporaryDirectory() as scratch:
        os.environ["SAN_WSD_CACHE"] = scratch
        for fold in tqdm(folds(knowledge), "Folds", len(GENRES)):
            for name in names:
                samples[name] += samples_of(METHODS[name], fold)
        for name in tqdm(names, "Fitting"):
            (WEIGHTS_FOLDER / f"{name}.json").write_text(as_json(fit_samples(samples[name])))


def as_json(weights: Mapping[str, Sequence[float]]) -> str:
    """One feature on each line."""
    lines = ",\n".join(f"  {json.dumps(name)}: {list(row)}" for name, row in weights.items())
    return f"{{\n{lines}\n}}\n"


if __name__ == "__main__":
    main(sys.argv[1:] or ["san_wordnet", "san"])
