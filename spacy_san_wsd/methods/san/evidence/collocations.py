"""Collocation links: from a sense to what stands around it in labelled text."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.labelled import corpus_uses, example_uses
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.priors import parents
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.methods.san.slots import SLOTS, ancestors_at_kind_depth, fill_slots
from spacy_san_wsd.methods.san.tallies import Keys, Tallies
from spacy_san_wsd.methods.san.vectors import chunks
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.storage.cache import cached

# A sense's links are smoothed toward those of its siblings, and theirs toward the part of speech.
POS, SIBLINGS, SENSE = range(3)
# How many uses of a filler it takes to move an estimate from the level above.
SMOOTHING = {SIBLINGS: 2.0, SENSE: 1.0}

_NODE_STRIDE = np.uint64(0xD1342543DE82EF95)


@dataclass(frozen=True, eq=False)
class CollocationTable:
    together: Tallies  # Keyed by a node's key plus a filler's.
    uses: Floats  # (levels, nodes)
    parents: Ints
    kinds: Ints


class Collocations:
    signals = SLOTS

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        inputs = (knowledge.base.fingerprint, knowledge.corpus.fingerprint, SLOTS)
        self._table = cached(CollocationTable, "collocations", inputs, lambda: _build(knowledge))
        self._thesaurus = thesaurus = knowledge.thesaurus
        self._parents, self._kinds = self._table.parents, self._table.kinds
        if thesaurus is not knowledge.base:
            self._parents, self._kinds = parents(thesaurus), ancestors_at_kind_depth(thesaurus)

    def measure(self, scene: Scene) -> Floats:
        fillers = fill_slots(scene.batch, self._thesaurus, self._kinds).keys
        usual = (self._together(POS, scene.pos, fillers) + 1) / (self._uses(POS, scene.pos) + 1)
        ratios = np.empty((len(SLOTS), len(scene.owners)), np.float32)
        for part in chunks(len(scene.owners)):
            owners = scene.owners[part]
            ratios[:, part] = self._log_likelihood_ratios(
                scene.senses[part], fillers.take(owners, axis=1), usual.take(owners, axis=1)
            )
        return ratios

    def credit(self, scene: Scene, target: int, weights: Floats) -> Floats:
        batch = scene.batch
        ratios = self.measure(scene)[:, scene.rivals_of(target)]
        words = fill_slots(batch, self._thesaurus, self._kinds).words[:, target]
        credit = np.zeros((ratios.shape[1], len(batch)))
        for word, weight, ratio in zip(words, weights, ratios, strict=True):
            credit[:, (batch.starts <= word) & (word < batch.ends)] += weight * ratio[:, None]
        return credit

    def _log_likelihood_ratios(self, senses: Ints, fillers: Keys, usual: Floats) -> Floats:
        """How much likelier each filler is with the sense than with its part of speech."""
        rate = usual
        siblings = self._parents[self._thesaurus.senses.synset[senses]]
        for level, nodes in ((SIBLINGS, siblings), (SENSE, senses)):
            seen, expected = self._together(level, nodes, fillers), self._uses(level, nodes) * rate
            rate = rate * (seen + SMOOTHING[level]) / (expected + SMOOTHING[level])
        return np.log(rate / usual)

    def _together(self, level: int, nodes: Ints, fillers: Keys) -> Floats:
        return self._table.together[_node_keys(level, nodes) + fillers]

    def _uses(self, level: int, nodes: Ints) -> Floats:
        # The last column is 0, which is right for the user's senses that lie beyond it.
        return self._table.uses[level].take(nodes, mode="clip")


def _node_keys(level: int, nodes: Ints) -> Keys:
    """Fillers' keys are already scrambled, so a multiple of a large odd number will do."""
    return (nodes.astype(np.uint64) * np.uint64(4) + np.uint64(level)) * _NODE_STRIDE


def _build(knowledge: Knowledge) -> CollocationTable:
    thesaurus = knowledge.base
    parent, kinds = parents(thesaurus).astype(np.int32), ancestors_at_kind_depth(thesaurus)
    sources = (corpus_uses(knowledge), example_uses(knowledge))
    fillers = np.hstack([fill_slots(s.batch, thesaurus, kinds).keys[:, s.targets] for s in sources])
    senses = np.concatenate([source.senses for source in sources])
    synsets = thesaurus.senses.synset[senses]
    levels = {POS: thesaurus.synsets.pos[synsets], SIBLINGS: parent[synsets], SENSE: senses}
    width = max(len(thesaurus.senses), len(parent), 4) + 1
    return CollocationTable(
        Tallies.of(
            np.hstack([_node_keys(level, nodes) + fillers for level, nodes in levels.items()])
        ),
        np.array([np.bincount(nodes, minlength=width) for nodes in levels.values()], np.float32),
        parent,
        kinds,
    )
