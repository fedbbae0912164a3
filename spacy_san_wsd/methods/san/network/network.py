"""The network as it is cached, and as scoring reads it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.san.network.patterns import Patterns
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged
from spacy_san_wsd.thesaurus.tables import Thesaurus

BYTE_SCALE = 250  # A sketch is stored as bytes, at this many steps to the unit.


@dataclass(frozen=True, eq=False)
class NetworkTable:
    """It has a row for each synset, and then one for each entry with several senses."""

    patterns: Patterns
    sketches: NDArray[np.int8]
    common_sketch: Floats
    entry_rows: Ints  # An entry with one sense shares its synset's row.
    own_overlaps: Floats  # Each sense's pattern against its entry's.
    # The rest is for explanations, and for joining the user's senses to the network.
    edges: Ragged
    edge_weights: Floats
    mentions: Ragged
    specificity: Floats
    damping: Floats


@dataclass(frozen=True, eq=False)
class Rows:
    """A memory-mapped array and a few more rows, without copying the one to join the other."""

    mapped: NDArray[Any]
    added: NDArray[Any] | None = None

    def __getitem__(self, rows: Ints) -> NDArray[Any]:
        found = self.mapped.take(rows, axis=0, mode="clip")
        if self.added is not None:
            beyond = rows >= len(self.mapped)
            found[beyond] = self.added[rows[beyond] - len(self.mapped)]
        return found


@dataclass(frozen=True, eq=False)
class Network:
    thesaurus: Thesaurus
    key: tuple[object, ...]  # Identifies the cached table, for tables that derive from it.
    patterns: Rows
    sketches: Rows
    common_sketch: Floats  # The mean over running text.
    synset_rows: Ints
    entry_rows: Ints
    own_overlaps: Floats
    rarity: Floats  # For each entry.
    edges: Ragged
    edge_weights: Floats
    mentions: Ragged

    @property
    def size(self) -> int:
        return len(self.synset_rows)
