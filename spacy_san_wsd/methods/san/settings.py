"""The three methods that share the default network, and the feature groups of each."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.encoder.files import DEFAULT_MODEL, DEFAULT_ONNX_FILE, model_files
from spacy_san_wsd.methods.san.features import FeatureGroup, Resources
from spacy_san_wsd.methods.san.features.clues import Clues
from spacy_san_wsd.methods.san.features.collocations import Collocations
from spacy_san_wsd.methods.san.features.support import DocumentSupport, Neighbours, SentenceSupport
from spacy_san_wsd.methods.san.features.topics import Topics
from spacy_san_wsd.methods.san.features.usage import UserUsage
from spacy_san_wsd.methods.san.features.vectors import Definitions, Projection, UsualContext
from spacy_san_wsd.methods.san.features.word import Capitals, Counts, Prominence, Ratings
from spacy_san_wsd.methods.san.meanings import load_groups
from spacy_san_wsd.methods.san.model import COARSE_GROUP, REPEATS, USAGE, SanModel, Weights
from spacy_san_wsd.methods.san.network import load_network
from spacy_san_wsd.methods.san.priors import sense_priors
from spacy_san_wsd.methods.usage import Usage

MakeGroup = Callable[[Resources], FeatureGroup]

GLOSSES, NOTE_SENTENCES = "glosses", "note_sentences"
WEIGHTS_FOLDER = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class SanWordnet:
    """The thesaurus and its sense counts alone. `without` names feature groups to switch off."""

    name: ClassVar[str] = "san_wordnet"

    without: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.without, list | tuple):
            raise SettingError(f"`without` must be a list of names, not {self.without!r}.")
        for name in self.without:
            check_choice("without", name, self.switches())

    def groups(self) -> dict[str, MakeGroup]:
        return {
            "counts": Counts,
            "prominence": Prominence,
            "capitals": Capitals,
            "sentence": SentenceSupport,
            "document": DocumentSupport,
            "neighbours": Neighbours,
        }

    def switches(self) -> list[str]:
        return [*self.groups(), GLOSSES, REPEATS]

    def prepare(self, knowledge: Knowledge) -> SanModel:
        weights = json.loads((WEIGHTS_FOLDER / f"{self.name}.json").read_bytes())
        return self.with_weights(knowledge, weights)

    def with_weights(self, knowledge: Knowledge, weights: Weights) -> SanModel:
        network = load_network(knowledge, with_glosses=GLOSSES not in self.without)
        wanted = {name: make for name, make in self.groups().items() if name not in self.without}
        left_out = {REPEATS, COARSE_GROUP}.intersection(self.without)
        weights = {name: row for name, row in weights.items() if name not in left_out}
        resources = Resources(knowledge, network, NOTE_SENTENCES not in self.without)
        groups = {name: make(resources) for name, make in wanted.items()}
        return SanModel(network, groups, weights, sense_priors(knowledge))


@dataclass(frozen=True)
class San(SanWordnet):
    """The default: it also has word vectors, and learns from SemCor, examples and usage notes."""

    name: ClassVar[str] = "san"

    def groups(self) -> dict[str, MakeGroup]:
        return super().groups() | {
            "collocations": Collocations,
            "topics": Topics,
            "ratings": Ratings,
            "definitions": Definitions,
            "usual_context": UsualContext,
            "clues": Clues,
            "projection": Projection,
        }

    def switches(self) -> list[str]:
        return [*super().switches(), COARSE_GROUP, NOTE_SENTENCES]

    def with_weights(self, knowledge: Knowledge, weights: Weights) -> SanModel:
        model = super().with_weights(knowledge, weights)
        return replace(model, coarse_groups=load_groups(knowledge))

    def learn(self, scorer: SanModel, knowledge: Knowledge, usage: Usage) -> SanModel:
        resources = Resources(knowledge, scorer.network, with_notes=True)
        groups = {**scorer.groups, USAGE: UserUsage(resources, usage, scorer.score)}
        weights = json.loads((WEIGHTS_FOLDER / f"{USAGE}.json").read_bytes())
        return replace(scorer, groups=groups, weights={**scorer.weights, **weights})


@dataclass(frozen=True)
class SanEncoder(San):
    """`san` with a text encoder. `model` is a name on the Hugging Face hub, or a folder."""

    name: ClassVar[str] = "san_encoder"

    model: str = DEFAULT_MODEL
    onnx_file: str = DEFAULT_ONNX_FILE

    def groups(self) -> dict[str, MakeGroup]:
        return super().groups() | {"encoder": self._encoded}

    def download(self) -> None:
        model_files(self.model, self.onnx_file, download=True)

    def prepare(self, knowledge: Knowledge) -> SanModel:
        model_files(self.model, self.onnx_file)  # If it is missing, say so before any long build.
        return super().prepare(knowledge)

    def _encoded(self, resources: Resources) -> FeatureGroup:
        from spacy_san_wsd.methods.san.encoder.feature import EncoderFeatures

        return EncoderFeatures(resources, model_files(self.model, self.onnx_file))
