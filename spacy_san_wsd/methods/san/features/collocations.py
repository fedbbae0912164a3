"""Collocation links: from a sense to what stands around it in labelled text."""

from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.labelled import labelled_uses, uses_key
from spacy_san_wsd.methods.san.network import Network, load_network
from spacy_san_wsd.methods.san.slots import SLOTS
from spacy_san_wsd.methods.san.vectors import chunks
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.storage.counts import CountTable, Hashes

# A sense's links are smoothed toward those of its siblings, and theirs toward the part of speech.
POS, SIBLINGS, SENSE = range(3)
# How many uses of a filler it takes to move an estimate from the level above.
SMOOTHING = {SIBLINGS: 2.0, SENSE: 1.0}

_NODE_STRIDE = np.uint64(0xD1342543DE82EF95)


@dataclass(frozen=True, eq=False)
class CollocationTable:
    together: CountTable  # Keyed by a node's key plus a filler's.
    uses: Floats  # (levels, nodes)


class Collocations:
    features = dict.fromkeys(SLOTS, Scope.SENTENCE)

    def __init__(self, resources: Resources) -> None:
        knowledge, network, with_notes = (
            resources.knowledge,
            resources.network,
            resources.with_notes,
        )
        self._table = knowledge.table(
            CollocationTable,
            "collocations",
            lambda plain: _build(plain, load_network(plain, network.with_glosses), with_notes),
            inputs=uses_key(knowledge, with_notes),
        )
        self._thesaurus, self._parents = knowledge.thesaurus, network.table.parents

    def measure(self, context: Context) -> Floats:
        fillers = context.fillers.keys
        usual = (self._together(POS, context.pos, fillers) + 1) / (self._uses(POS, context.pos) + 1)
        ratios = np.empty((len(SLOTS), len(context.owners)), np.float32)
        for part in chunks(len(context.owners)):
            owners = context.owners[part]
            ratios[:, part] = self._log_likelihood_ratios(
                context.senses[part], fillers.take(owners, axis=1), usual.take(owners, axis=1)
            )
        return ratios

    def credit(self, context: Context, target: int) -> Floats:
        ratios = self.measure(context)[:, context.candidates_of(target)]
        credit = np.zeros((*ratios.shape, len(context.batch.words)))
        for slot, word in enumerate(context.fillers.words[:, target].tolist()):
            if word >= 0:
                credit[slot, :, word] = ratios[slot]
        return credit

    def _log_likelihood_ratios(self, senses: Ints, fillers: Hashes, usual: Floats) -> Floats:
        """How much likelier each filler is with the sense than with its part of speech."""
        siblings = self._parents[self._thesaurus.senses.synset[senses]]
        with_siblings = self._together(SIBLINGS, siblings, fillers)
        # A sense is one of its siblings, so most look-ups in the large table can be skipped.
        met = np.flatnonzero(with_siblings > 0)
        with_sense = np.zeros(fillers.shape, np.float32)
        keys = (_node_keys(SENSE, senses) + fillers).take(met)
        with_sense.reshape(-1)[met] = self._table.together[keys]
        rate = usual
        for level, nodes, seen in (
            (SIBLINGS, siblings, with_siblings),
            (SENSE, senses, with_sense),
        ):
            expected = self._uses(level, nodes) * rate
            rate = rate * (seen + SMOOTHING[level]) / (expected + SMOOTHING[level])
        return np.log(rate / usual)

    def _together(self, level: int, nodes: Ints, fillers: Hashes) -> Floats:
        return self._table.together[_node_keys(level, nodes) + fillers]

    def _uses(self, level: int, nodes: Ints) -> Floats:
        # The last column is 0, which is right for the user's senses that lie beyond it.
        return self._table.uses[level].take(nodes, mode="clip")


def _node_keys(level: int, nodes: Ints) -> Hashes:
    """Fillers' keys are already scrambled, so a multiple of a large odd number will do."""
    return (nodes.astype(np.uint64) * np.uint64(4) + np.uint64(level)) * _NODE_STRIDE


def _build(knowledge: Knowledge, network: Network, with_notes: bool) -> CollocationTable:
    thesaurus, parent = knowledge.thesaurus, network.table.parents
    sources = labelled_uses(knowledge, with_notes)
    fillers = np.hstack([Context(s.batch, network).fillers.keys[:, s.targets] for s in sources])
    senses = np.concatenate([source.senses for source in sources])
    synsets = thesaurus.senses.synset[senses]
    levels = {POS: thesaurus.synsets.pos[synsets], SIBLINGS: parent[synsets], SENSE: senses}
    width = max(len(thesaurus.senses), len(parent), 4) + 1
    return CollocationTable(
        CountTable.of(
            np.hstack([_node_keys(level, nodes) + fillers for level, nodes in levels.items()])
        ),
        np.array([np.bincount(nodes, minlength=width) for nodes in levels.values()], np.float32),
    )
