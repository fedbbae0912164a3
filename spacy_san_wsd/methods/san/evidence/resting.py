"""Resting activation: how likely a sense is before any context is seen."""

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.priors import resting_levels
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats


class Counts:
    signals = ("count",)

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        self._log_levels = np.log(resting_levels(knowledge))

    def measure(self, scene: Scene) -> Floats:
        return self._log_levels[scene.senses][None]


class Prominence:
    """A sense is likelier if it has many relations, if its word heads the synset, and if it
    belongs to no special field."""

    signals = ("relations", "heads_synset", "has_domain")

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        thesaurus = knowledge.thesaurus
        relations = thesaurus.relations
        self._log_relations = np.log1p(relations.targets.lengths(), dtype=np.float32)
        self._heads = thesaurus.synsets.sense_offsets
        special = relations.has_kind("domain_topic", "domain_region", "exemplifies")
        self._has_domain = np.zeros(network.size, bool)
        self._has_domain[relations.targets.owners()[special]] = True

    def measure(self, scene: Scene) -> Floats:
        synsets = scene.synsets
        heads = self._heads[synsets] == scene.senses
        return np.array([self._log_relations[synsets], heads, self._has_domain[synsets]])
