"""`python -m spacy_san_wsd.training MASC [METHOD ...]` rewrites the package's weight files."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san import San, SanEncoder, SanWordnet
from spacy_san_wsd.methods.san.settings import WEIGHTS_FOLDER
from spacy_san_wsd.thesaurus.load import load_thesaurus
from spacy_san_wsd.training.folds import folds, masc_fold
from spacy_san_wsd.training.san import fit_samples, samples_of

METHODS = {method.name: method for method in (SanWordnet(), San(), SanEncoder())}


def fit(masc: Path, names: Sequence[str]) -> None:
    knowledge = Knowledge.of(load_thesaurus())
    held_out = [masc_fold(knowledge, masc), *folds(knowledge)]
    for name in names:
        samples = [
            each for fold in tqdm(held_out, name) for each in samples_of(METHODS[name], fold)
        ]
        (WEIGHTS_FOLDER / f"{name}.json").write_text(as_json(fit_samples(samples)))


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
        fit(Path(masc), names or ["san_wordnet", "san"])
