"""A hash table from 64-bit keys to how often each was seen, read and written an array at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.storage.arrays import Floats, Ints

Keys = NDArray[np.uint64]

_CELLS_PER_KEY = 2.0
_TOP_TALLY = 0xFFFF


def scrambled(numbers: Ints) -> Keys:
    """Keys that are spread evenly, as their sums are too. It is SplitMix64's mixing step."""
    keys = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ keys >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ keys >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return keys ^ keys >> np.uint64(31)


@dataclass(frozen=True, eq=False)
class Tallies:
    """A cell holds 16 bits of its key and a tally, so one absent key in 40,000 seems present."""

    cells: NDArray[np.uint32]

    @classmethod
    def of(cls, keys: Keys) -> "Tallies":
        distinct, tallies = np.unique(keys, return_counts=True)
        cells = np.zeros(int(len(distinct) * _CELLS_PER_KEY) + 1, np.uint32)
        places, marks = _places_and_marks(distinct, len(cells))
        waiting = marks | np.minimum(tallies, _TOP_TALLY).astype(np.uint32)
        while len(waiting):
            free = np.flatnonzero(cells[places] == 0)
            settled = free[np.unique(places[free], return_index=True)[1]]
            cells[places[settled]] = waiting[settled]
            waiting, places = np.delete(waiting, settled), np.delete(places, settled)
            places = (places + 1) % len(cells)
        return cls(cells)

    def __getitem__(self, keys: Keys) -> Floats:
        places, marks = _places_and_marks(keys.ravel(), len(self.cells))
        found = np.zeros(keys.size, np.float32)
        open_keys = np.arange(keys.size)
        while len(open_keys):
            cells = self.cells.take(places, mode="wrap")
            tallies = cells ^ marks
            hits = np.flatnonzero(tallies <= _TOP_TALLY)
            found[open_keys[hits]] = tallies[hits]
            # A cell that another key took sends the search on to the next one.
            going = np.flatnonzero((tallies > _TOP_TALLY) & (cells != 0))
            open_keys, places, marks = open_keys[going], places[going] + 1, marks[going]
        return found.reshape(keys.shape)


def _places_and_marks(keys: Keys, size: int) -> tuple[Ints, NDArray[np.uint32]]:
    places = (keys >> np.uint64(32)) * np.uint64(size) >> np.uint64(32)
    return places.view(np.int64), keys.astype(np.uint32) << np.uint32(16)
