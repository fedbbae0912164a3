"""Collocation links: from a sense to what stands around it in labelled text."""

from dataclasses import dataclass, replace

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.features.slots import SLOTS, ancestors_at_kind_depth, fill_slots
from spacy_san_wsd.methods.san.labelled import corpus_uses, example_uses
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.methods.san.priors import parents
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
    parents: Ints
    kinds: Ints


class Collocations:
    features = SLOTS

    def __init__(self, knowledge: Knowledge, network: Network) -> None:
        inputs = knowledge.corpus.fingerprint
        self._table = knowledge.table(CollocationTable, "collocations", _build, _extend, inputs)
        self._thesaurus = knowledge.thesaurus

    def measure(self, context: Context) -> Floats:
        fillers = fill_slots(context.batch, self._thesaurus, self._table.kinds).keys
        usual = (self._together(POS, context.pos, fillers) + 1) / (self._uses(POS, context.pos) + 1)
        ratios = np.empty((len(SLOTS), len(context.owners)), np.float32)
        for part in chunks(len(context.owners)):
            owners = context.owners[part]
            ratios[:, part] = self._log_likelihood_ratios(
                context.senses[part], fillers.take(owners, axis=1), usual.take(owners, axis=1)
            )
        return ratios

    def credit(self, context: Context, target: int, weights: Floats) -> Floats:
        batch = context.batch
        ratios = self.measure(context)[:, context.candidates_of(target)]
        words = fill_slots(batch, self._thesaurus, self._table.kinds).words[:, target]
        credit = np.zeros((ratios.shape[1], len(batch)))
        for word, weight, ratio in zip(words, weights, ratios, strict=True):
            credit[:, (batch.starts <= word) & (word < batch.ends)] += weight * ratio[:, None]
        return credit

    def _log_likelihood_ratios(self, senses: Ints, fillers: Hashes, usual: Floats) -> Floats:
        """How much likelier each filler is with the sense than with its part of speech."""
        rate = usual
        siblings = self._table.parents[self._thesaurus.senses.synset[senses]]
        for level, nodes in ((SIBLINGS, siblings), (SENSE, senses)):
            seen, expected = self._together(level, nodes, fillers), self._uses(level, nodes) * rate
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


def _extend(table: CollocationTable, knowledge: Knowledge) -> CollocationTable:
    thesaurus = knowledge.thesaurus
    return replace(table, parents=parents(thesaurus), kinds=ancestors_at_kind_depth(thesaurus))


def _build(knowledge: Knowledge) -> CollocationTable:
    thesaurus = knowledge.thesaurus
    parent, kinds = parents(thesaurus).astype(np.int32), ancestors_at_kind_depth(thesaurus)
    sources = (corpus_uses(knowledge), example_uses(knowledge))
    fillers = np.hstack([fill_slots(s.batch, thesaurus, kinds).keys[:, s.targets] for s in sources])
    senses = np.concatenate([source.senses for source in sources])
    synsets = thesaurus.senses.synset[senses]
    levels = {POS: thesaurus.synsets.pos[synsets], SIBLINGS: parent[synsets], SENSE: senses}
    width = max(len(thesaurus.senses), len(parent), 4) + 1
    return CollocationTable(
        CountTable.of(
            np.hstack([_node_keys(level, nodes) + fillers for level, nodes in levels.items()])
        ),
        np.array([np.bincount(nodes, minlength=width) for nodes in levels.values()], np.float32),
        parent,
        kinds,
    )
