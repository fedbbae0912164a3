"""Rows of unequal length, and lists of strings, as flat arrays that can be memory-mapped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.errors import InputError

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def offsets_from(lengths: Ints | Sequence[int]) -> Ints:
    """Where each row starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, joined end to end."""
    offsets = offsets_from(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def owners(offsets: Ints) -> Ints:
    """The row that each flat position belongs to."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int64), offsets[1:] - offsets[:-1])


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, with less overhead on a short text."""
    order = keys.argsort()
    ordered = keys[order]
    is_new = np.empty(len(keys), bool)
    is_new[:1], is_new[1:] = True, ordered[1:] != ordered[:-1]
    places = np.empty(len(keys), np.intp)
    places[order] = is_new.cumsum() - 1
    return ordered[is_new], places


def pair_keys(first: Ints, second: Ints) -> NDArray[np.int64]:
    """One integer for each pair of indices, so that pairs sort and compare at once.

    The width is explicit because NumPy 1 on Windows makes 32-bit integers by default.

    >>> pair_keys(np.array([0, 1], np.int32), np.array([5, 5], np.int32)).tolist()
    [5, 4294967301]
    """
    return first.astype(np.int64, copy=False) << 32 | second


@dataclass(frozen=True, eq=False)
class Ragged:
    """Row `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Ints
    offsets: Ints

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        offsets = offsets_from(list(map(len, rows)))
        return cls(np.fromiter(chain.from_iterable(rows), np.int32, offsets[-1]), offsets)

    @classmethod
    def grouped(cls, rows: Ints, values: Ints, row_count: int) -> "Ragged":
        """Put each value in its row, keeping the values' order."""
        order = np.argsort(rows, kind="stable")
        return cls(values[order], offsets_from(np.bincount(rows, minlength=row_count)))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Ints:
        return self.values[self.span(row)]

    def span(self, row: int) -> slice:
        """Where a row lies in `values`, and in any array parallel to it."""
        return slice(self.offsets[row], self.offsets[row + 1])

    def lengths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    def owners(self) -> Ints:
        """The row of each value."""
        return owners(self.offsets)

    def firsts(self) -> Ints:
        """Each row's first value. No row may be empty."""
        return self.values[self.offsets[:-1]]

    def followed_by(self, other: "Ragged") -> "Ragged":
        offsets = np.append(self.offsets, other.offsets[1:] + self.offsets[-1])
        return Ragged(np.concatenate([self.values, other.values]), offsets)

    def take(self, rows: Ints) -> "Ragged":
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        return Ragged(self.values[ranges(starts, lengths)], offsets_from(lengths))


@dataclass(frozen=True, eq=False)
class Rows:
    """A memory-mapped matrix and a few more rows, without copying the one to join the other."""

    mapped: NDArray[Any]
    added: NDArray[Any]

    @classmethod
    def of(cls, matrix: NDArray[Any]) -> "Rows":
        return cls(matrix, matrix[:0])

    def __len__(self) -> int:
        return len(self.mapped) + len(self.added)

    def __getitem__(self, rows: Ints) -> NDArray[Any]:
        found = self.mapped.take(rows, axis=0, mode="clip")
        if len(self.added):
            beyond = rows >= len(self.mapped)
            found[beyond] = self.added[rows[beyond] - len(self.mapped)]
        return found

    def followed_by(self, rows: NDArray[Any]) -> "Rows":
        return Rows(self.mapped, np.vstack([self.added, rows]))


@dataclass(frozen=True, eq=False)
class Strings:
    """A list of strings, as UTF-8 bytes end to end."""

    utf8: NDArray[np.uint8]
    offsets: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        encoded = [string.encode() for string in strings]
        utf8 = b"".join(encoded)
        if b"\0" in utf8:
            raise InputError("The data holds a NUL character, so it is damaged. Get a fresh copy.")
        return cls(np.frombuffer(utf8, np.uint8), offsets_from(list(map(len, encoded))))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.utf8[self.offsets[index] : self.offsets[index + 1]].tobytes().decode()

    def tolist(self) -> list[str]:
        # One split is several times faster than a slice for each string.
        return np.insert(self.utf8, self.offsets[1:], 0).tobytes().decode().split("\0")[:-1]

    def take(self, indices: Ints) -> "Strings":
        taken = Ragged(self.utf8, self.offsets).take(indices)
        return Strings(taken.values.view(np.uint8), taken.offsets)

    def followed_by(self, other: "Strings") -> "Strings":
        return Strings(
            np.concatenate([self.utf8, other.utf8]),
            np.concatenate([self.offsets, other.offsets[1:] + self.offsets[-1]]),
        )


@dataclass(frozen=True, eq=False)
class Column:
    """A long list of strings with many repeats: item `i` is `vocabulary[codes[i]]`."""

    vocabulary: Strings
    codes: Ints

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Column":
        code_of = {string: code for code, string in enumerate(dict.fromkeys(strings))}
        codes = np.fromiter(map(code_of.__getitem__, strings), np.int32, len(strings))
        return cls(Strings.of(code_of), codes)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> str:
        return self.vocabulary[self.codes[index]]

    def tolist(self) -> list[str]:
        return list(map(self.vocabulary.tolist().__getitem__, self.codes.tolist()))
