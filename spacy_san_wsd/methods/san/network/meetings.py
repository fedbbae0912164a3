"""Where the activation from a scope's words meets each candidate's own."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.patterns import overlaps, unpack
from spacy_san_wsd.methods.san.vectors import chunks, distinct
from spacy_san_wsd.storage.arrays import Floats, Ints

# Two indices are packed in one integer, so that pairs sort and compare at once.
_LOW = 0xFFFFFFFF


class Meetings:
    """`word_rows` and `weights` go with the targets, and `owners` and `rows` with the rivals."""

    def __init__(
        self, network: Network, word_rows: Ints, weights: Floats, owners: Ints, rows: Ints
    ) -> None:
        self._network = network
        self._word_rows, self._weights = word_rows, weights
        self._owners, self._rows = owners, rows
        self._own_overlap = self._overlap_with_own_word()
        self._by_scopes: dict[bytes, tuple[Floats, Floats]] = {}

    def within(self, scopes: Ints) -> tuple[Floats, Floats]:
        """For each rival, its weighted overlap with the other words of its target's scope, and
        their total weight. Short texts often have the same scopes twice over."""
        key = scopes.tobytes()
        if key not in self._by_scopes:
            self._by_scopes[key] = self._within(scopes)
        return self._by_scopes[key]

    def _within(self, scopes: Ints) -> tuple[Floats, Floats]:
        # Each word is spread once in its scope, however often it occurs there.
        words, word_of_target = distinct(scopes << 32 | self._word_rows)
        weights = np.bincount(word_of_target, self._weights).astype(np.float32)
        rival_scopes = scopes[self._owners]
        senses, sense_of_rival = distinct(rival_scopes << 32 | self._rows)
        received = self._received(words, weights, senses)[sense_of_rival]
        own = weights[word_of_target[self._owners]]
        others = np.bincount(scopes, self._weights)[rival_scopes] - own
        return np.maximum(received - own * self._own_overlap, 0), others

    def _received(self, words: Ints, weights: Floats, senses: Ints) -> Floats:
        patterns = self._network.patterns
        bounds = np.arange((words[-1] >> 32) + 2) << 32
        word_spans = pairwise(words.searchsorted(bounds).tolist())
        sense_spans = pairwise(senses.searchsorted(bounds).tolist())
        word_rows, sense_rows = words & _LOW, senses & _LOW
        received = np.empty(len(senses), np.float32)
        field = np.zeros(self._network.size, np.float32)
        for (first, last), (start, end) in zip(word_spans, sense_spans, strict=True):
            if start == end:
                continue
            active, levels = unpack(patterns[word_rows[first:last]])
            levels *= weights[first:last, None]
            np.add.at(field, active.ravel(), levels.ravel())
            for part in chunks(end, start):
                nodes, levels = unpack(patterns[sense_rows[part]])
                received[part] = np.einsum("ij,ij->i", field.take(nodes), levels)
            field[active] = 0
        return received

    def _overlap_with_own_word(self) -> Floats:
        """A sense always meets its own word's activation, which is no evidence."""
        patterns = self._network.patterns
        word_rows = self._word_rows[self._owners].astype(np.int64)
        pairs, pair_of_rival = distinct(word_rows << 32 | self._rows)
        found = np.empty(len(pairs), np.float32)
        for part in chunks(len(pairs)):
            found[part] = overlaps(patterns[pairs[part] >> 32], patterns[pairs[part] & _LOW])
        return found[pair_of_rival]
