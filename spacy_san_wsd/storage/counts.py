"""A hash table from 64-bit keys to how often each was seen, read and written an array at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.storage.arrays import Floats, Ints

Hashes = NDArray[np.uint64]

_CELLS_PER_KEY = 2.15
_MOST_EVICTIONS = 300
_TOP_COUNT = 0xFFFF
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def scrambled(numbers: Ints) -> Hashes:
    """Hashes that are spread evenly, as their sums are too. It is SplitMix64's mixing step."""
    keys = numbers.astype(np.uint64) + _GOLDEN
    keys = (keys ^ keys >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ keys >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return keys ^ keys >> np.uint64(31)


@dataclass(frozen=True, eq=False)
class CountTable:
    """A cuckoo table: each key lies in one of its two cells, so reading takes no loop.

    A cell holds 16 bits of its key and a count, so one absent key in 70,000 seems present.
    """

    cells: NDArray[np.uint32]

    @classmethod
    def of(cls, keys: Hashes) -> "CountTable":
        distinct, counts = np.unique(keys, return_counts=True)
        size = int(len(distinct) * _CELLS_PER_KEY) + 1
        while (holders := _settle(np.stack(_places(distinct, size)), size)) is None:
            size += size // 8 + 1
        contents = _marks(distinct) | np.minimum(counts, _TOP_COUNT).astype(np.uint32)
        return cls(np.append(contents, np.uint32(0))[holders])

    def __getitem__(self, keys: Hashes) -> Floats:
        marks = _marks(keys)
        first, second = (self.cells.take(at) ^ marks for at in _places(keys, len(self.cells)))
        counts = np.maximum(first * (first <= _TOP_COUNT), second * (second <= _TOP_COUNT))
        return counts.astype(np.float32)


def _settle(places: Ints, size: int) -> Ints | None:
    """The key that each cell holds, or -1. `None` if some keys go on evicting each other."""
    holders = np.full(size, -1, np.int32)
    sides = np.zeros(places.shape[1], np.int8)
    homeless = np.arange(places.shape[1], dtype=np.int32)
    for _ in range(_MOST_EVICTIONS):
        cells, first = np.unique(places[sides[homeless], homeless], return_index=True)
        evicted, holders[cells] = holders[cells], homeless[first]
        homeless = np.concatenate([np.delete(homeless, first), evicted[evicted >= 0]])
        sides[homeless] ^= 1
        if not len(homeless):
            return holders
    return None


def _places(keys: Hashes, size: int) -> tuple[Ints, Ints]:
    half, scale = np.uint64(32), np.uint64(size)
    first, second = ((k >> half) * scale >> half for k in (keys, keys * _GOLDEN))
    return first.view(np.int64), second.view(np.int64)


def _marks(keys: Hashes) -> NDArray[np.uint32]:
    return keys.astype(np.uint32) << np.uint32(16)
