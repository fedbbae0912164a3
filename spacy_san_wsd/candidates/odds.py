"""A log-linear model: a reading's logit against "no sense" is the sum of its features' weights."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spacy_san_wsd.candidates.features import COLUMNS, EXPRESSION_TEMPLATES, WORD_TEMPLATES
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from
from spacy_san_wsd.storage.cache import files_hash
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
TEMPLATES = {"words": WORD_TEMPLATES, "expressions": EXPRESSION_TEMPLATES}

# By template, and then by its columns' values with spaces between.
NamedWeights = Mapping[str, Mapping[str, float]]


class FeatureSpace:
    """Gives each combination of a template's values a place in one array of weights."""

    def __init__(self, name: str, thesaurus: Thesaurus) -> None:
        self.templates = [template.split() for template in TEMPLATES[name].split(",")]
        self._entries = thesaurus.entries
        self._columns = list(dict.fromkeys(column for each in self.templates for column in each))
        # One more entry stands for all the user's own.
        sizes = {
            name: len(values) or len(thesaurus.entries) + 1 for name, values in COLUMNS.items()
        }
        self._shapes = [[sizes[column] for column in template] for template in self.templates]
        self.offsets = offsets_from([math.prod(shape) for shape in self._shapes])
        self._strides = np.zeros((len(self.templates), len(self._columns) + 1), np.float32)
        self._strides[:, -1] = self.offsets[:-1]
        for strides, template, shape in zip(
            self._strides, self.templates, self._shapes, strict=True
        ):
            for place, column in enumerate(template):
                strides[self._columns.index(column)] = math.prod(shape[place + 1 :])
        self._entry_row = self._columns.index("entry")

    def places(self, columns: Mapping[str, Ints]) -> Ints:
        """(templates, readings) Floats make the product fast, and are exact below 2 ** 24."""
        values = np.array(
            [*map(columns.__getitem__, self._columns), np.ones(len(columns["pos"]))], np.float32
        )
        np.minimum(values[self._entry_row], len(self._entries), out=values[self._entry_row])
        return (self._strides @ values).astype(np.intp)

    def named(self, weights: Floats) -> NamedWeights:
        """Those that are not 0."""
        named = {}
        for template, shape, start in zip(self.templates, self._shapes, self.offsets, strict=False):
            table = weights[start : start + math.prod(shape)].reshape(shape)
            named[" ".join(template)] = {
                " ".join(map(self._name, template, cell)): float(table[cell])
                for cell in zip(*table.nonzero(), strict=True)
            }
        return named

    def placed(self, named: NamedWeights) -> Floats:
        """The weight of an entry that the thesaurus lacks is left out."""
        weights = np.zeros(self.offsets[-1], np.float32)
        for template, shape, start in zip(self.templates, self._shapes, self.offsets, strict=False):
            table = weights[start : start + math.prod(shape)].reshape(shape)
            for names, weight in named[" ".join(template)].items():
                if None not in (cell := tuple(map(self._value, template, names.split(" ")))):
                    table[cell] = weight
        return weights

    def _name(self, column: str, value: int) -> str:
        if column != "entry":
            return COLUMNS[column][value]
        return f"{self._entries.lemmas[value]}/{POS_NAMES[self._entries.pos[value]]}"

    def _value(self, column: str, name: str) -> Any:
        if column != "entry":
            return COLUMNS[column].index(name)
        lemma, _, pos = name.rpartition("/")
        return self._entries.by_lemma[POS_NAMES.index(pos)].get(lemma)


@dataclass(frozen=True, eq=False)
class PlacedWeights:
    values: Floats


class Odds(NamedTuple):
    space: FeatureSpace
    weights: Floats

    def logits(self, columns: Mapping[str, Ints]) -> Floats:
        return self.weights.take(self.space.places(columns)).sum(axis=0, dtype=np.float64)


def load_odds(name: str, knowledge: Knowledge) -> Odds:
    file, space = WEIGHTS_FOLDER / f"{name}.json", FeatureSpace(name, knowledge.base)

    def build(_: Knowledge) -> PlacedWeights:
        return PlacedWeights(space.placed(json.loads(file.read_bytes())).astype(np.float16))

    return Odds(
        space,
        knowledge.table(PlacedWeights, f"odds-of-{name}", build, inputs=files_hash(file)).values,
    )
