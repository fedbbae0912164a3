"""The network as scoring reads it."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged
from spacy_san_wsd.thesaurus.tables import Thesaurus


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
    rarity: Floats  # For each entry.
    edges: Ragged
    edge_weights: Floats
    mentions: Ragged

    @property
    def size(self) -> int:
        return len(self.synset_rows)
