"""A batch placed in the network: what several kinds of evidence need, worked out once."""

from functools import cached_property

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.network.meetings import Meetings
from spacy_san_wsd.methods.san.network.network import BYTE_SCALE, Network
from spacy_san_wsd.methods.san.surroundings import Document, Window
from spacy_san_wsd.storage.arrays import Floats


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
        self.entries = senses.entry[candidates.firsts()]
        self.pos = network.thesaurus.entries.pos[self.entries]
        self.word_rows = network.entry_rows[self.entries]
        self.rarity = network.rarity[self.entries]

    def rivals_of(self, target: int) -> slice:
        return slice(*np.searchsorted(self.owners, [target, target + 1]))

    @cached_property
    def meetings(self) -> Meetings:
        return Meetings(self.network, self.entries, self.owners, self.senses)

    @cached_property
    def word_sketches(self) -> Floats:
        """(targets, dimensions) Less what all text has in common."""
        sketches = self.network.sketches[self.word_rows].astype(np.float32)
        sketches *= 1 / BYTE_SCALE
        sketches -= self.network.common_sketch
        return sketches

    @cached_property
    def window(self) -> Window:
        return Window(self.batch, self.entries, self.rarity, self.word_sketches)

    @cached_property
    def document(self) -> Document:
        return Document(self.batch, self.rarity, self.word_sketches)
