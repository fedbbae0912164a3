"""The three methods that share the default network, and which evidence each draws on."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from spacy_san_wsd.errors import SettingError
from spacy_san_wsd.methods.checks import check_choice
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.encoder.files import DEFAULT_MODEL, DEFAULT_ONNX_FILE, model_files
from spacy_san_wsd.methods.san.evidence.capitals import Capitals
from spacy_san_wsd.methods.san.evidence.collocations import Collocations
from spacy_san_wsd.methods.san.evidence.neighbours import Neighbours
from spacy_san_wsd.methods.san.evidence.protocol import Evidence
from spacy_san_wsd.methods.san.evidence.resting import Counts, Prominence
from spacy_san_wsd.methods.san.evidence.support import DocumentSupport, SentenceSupport
from spacy_san_wsd.methods.san.evidence.topics import Topics
from spacy_san_wsd.methods.san.network.loading import load_network
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.priors import resting_levels
from spacy_san_wsd.methods.san.rivalry import REPEATS
from spacy_san_wsd.methods.san.scorer import SanScorer, Weights

MakeEvidence = Callable[[Knowledge, Network], Evidence]

GLOSSES = "glosses"
WEIGHTS_FOLDER = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class SanWordnet:
    """The thesaurus and its sense counts alone. `without` names evidence to switch off."""

    name: ClassVar[str] = "san_wordnet"

    without: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.without, list | tuple):
            raise SettingError(f"`without` must be a list of names, not {self.without!r}.")
        for name in self.without:
            check_choice("without", name, self.switches())

    def evidence(self) -> dict[str, MakeEvidence]:
        return {
            "counts": Counts,
            "prominence": Prominence,
            "capitals": Capitals,
            "sentence": SentenceSupport,
            "document": DocumentSupport,
            "neighbours": Neighbours,
        }

    def switches(self) -> list[str]:
        return [*self.evidence(), GLOSSES, REPEATS]

    def prepare(self, knowledge: Knowledge) -> SanScorer:
        weights = json.loads((WEIGHTS_FOLDER / f"{self.name}.json").read_bytes())
        return self.with_weights(knowledge, weights)

    def with_weights(self, knowledge: Knowledge, weights: Weights) -> SanScorer:
        network = load_network(knowledge, with_glosses=GLOSSES not in self.without)
        wanted = {name: make for name, make in self.evidence().items() if name not in self.without}
        if REPEATS in self.without:
            weights = {signal: values for signal, values in weights.items() if signal != REPEATS}
        evidence = {name: make(knowledge, network) for name, make in wanted.items()}
        return SanScorer(network, evidence, weights, resting_levels(knowledge))


@dataclass(frozen=True)
class San(SanWordnet):
    """The default: it also learns from the labelled text of SemCor and of WordNet's examples."""

    name: ClassVar[str] = "san"

    def evidence(self) -> dict[str, MakeEvidence]:
        return super().evidence() | {"collocations": Collocations, "topics": Topics}


@dataclass(frozen=True)
class SanEncoder(San):
    """`san` with a text encoder. `model` is a name on the Hugging Face hub, or a folder."""

    name: ClassVar[str] = "san_encoder"

    model: str = DEFAULT_MODEL
    onnx_file: str = DEFAULT_ONNX_FILE

    def evidence(self) -> dict[str, MakeEvidence]:
        return super().evidence() | {"encoder": self._encoded}

    def download(self) -> None:
        model_files(self.model, self.onnx_file, download=True)

    def prepare(self, knowledge: Knowledge) -> SanScorer:
        model_files(self.model, self.onnx_file)  # If it is missing, say so before any long build.
        return super().prepare(knowledge)

    def _encoded(self, knowledge: Knowledge, network: Network) -> Evidence:
        from spacy_san_wsd.methods.san.evidence.encoded import Encoded

        return Encoded(knowledge, network, model_files(self.model, self.onnx_file))
