"""A batch placed in the network: what several kinds of evidence need, worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.matrices import CHUNK, unit_rows
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.pulses import overlaps
from spacy_san_wsd.methods.san.network.sketches import BYTE_SCALE
from spacy_san_wsd.storage.arrays import Floats, Ints, offsets_from

WINDOW = 12  # Targets on each side.
DISTANCE_DECAY = 0.7
OTHER_SENTENCE = 0.5
# Context vectors are shrunk by this much, so that a few words say less than many.
WINDOW_PADDING = 0.3
DOCUMENT_PADDING = 2.0


class Scene:
    """Only *rivals*, the candidates of targets that have several, are ever measured."""

    def __init__(self, batch: Batch, network: Network) -> None:
        self.batch = batch
        self.network = network
        candidates, senses = batch.candidates, network.thesaurus.senses
        self.rivals = np.flatnonzero((candidates.lengths() > 1)[batch.owners])
        # For each rival.
        self.owners = batch.owners[self.rivals]
        self.senses = candidates.values[self.rivals]
        self.synsets = senses.synset[self.senses]
        self.rows = network.synset_rows[self.synsets]
        # For each target. As context, it stands for its likeliest entry.
        self.first_senses = candidates.values[candidates.offsets[:-1]]
        self.entries = senses.entry[self.first_senses]
        self.pos = network.thesaurus.entries.pos[self.entries]
        self.word_rows = network.entry_rows[self.entries]
        self.rarity = network.rarity[self.entries]

    def rivals_of(self, target: int) -> slice:
        return slice(*np.searchsorted(self.owners, [target, target + 1]))

    @cached_property
    def own_overlap(self) -> Floats:
        """For each rival, its pattern's overlap with its own word's, which is no evidence."""
        patterns = self.network.patterns
        pairs = self.word_rows[self.owners].astype(np.int64) << 32 | self.rows
        pairs, pair_of_rival = np.unique(pairs, return_inverse=True)
        parts = np.array_split(pairs, len(pairs) // CHUNK + 1)
        found = [overlaps(patterns[part >> 32], patterns[part & 0xFFFFFFFF]) for part in parts]
        return np.concatenate(found)[pair_of_rival]

    @cached_property
    def word_sketches(self) -> Floats:
        """(targets, dimensions) Less what all text has in common."""
        sketches = self.network.sketches[self.word_rows].astype(np.float32)
        sketches *= 1 / BYTE_SCALE
        sketches -= self.network.common_sketch
        return sketches

    @cached_property
    def window(self) -> "Surroundings":
        """For each target, the other words near it."""
        batch, count = self.batch, len(self.batch)
        steps = np.delete(np.arange(-WINDOW, WINDOW + 1, dtype=np.int32), WINDOW)
        wanted = np.arange(count, dtype=np.int32)[:, None] + steps
        others = wanted.clip(0, count - 1)
        kept = (others == wanted) & (batch.documents[others] == batch.documents[:, None])
        kept &= self.entries[others] != self.entries[:, None]
        weights = np.sqrt(self.rarity)[others] * np.abs(steps).astype(np.float32) ** -DISTANCE_DECAY
        weights[batch.sentences[others] != batch.sentences[:, None]] *= OTHER_SENTENCE
        cells = (weights[kept], others[kept], offsets_from(kept.sum(axis=1)))
        members = csr_array(cells, shape=(count, count))
        return Surroundings(members, np.arange(count), self.word_sketches, WINDOW_PADDING)

    @cached_property
    def document(self) -> "Surroundings":
        """For each document, all its words."""
        batch = self.batch
        cells = (self.rarity, np.arange(len(batch)), batch.document_targets)
        members = csr_array(cells, shape=(len(batch.document_targets) - 1, len(batch)))
        return Surroundings(members, batch.documents, self.word_sketches, DOCUMENT_PADDING)


@dataclass(frozen=True, eq=False)
class Surroundings:
    """Groups of targets, each summed into one vector."""

    members: csr_array  # (groups, targets) Each member's weight.
    groups: Ints  # The group that surrounds each target.
    sketches: Floats  # (targets, dimensions)
    padding: float

    @cached_property
    def vectors(self) -> Floats:
        return unit_rows(self.members @ self.sketches, self.padding)

    def credit(self, target: int, directions: Floats) -> Floats:
        """(directions, targets) What each member adds to `directions @ vectors[group]`."""
        weights = self.members[[self.groups[target]]].toarray()[0]
        length = np.linalg.norm(weights @ self.sketches) + self.padding
        return (directions @ self.sketches.T) * weights / length
