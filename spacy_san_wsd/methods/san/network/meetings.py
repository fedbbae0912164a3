"""Where the activation from a scope's words meets each candidate's own."""

from itertools import pairwise

import numpy as np

from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.patterns import overlaps, unpack
from spacy_san_wsd.methods.san.vectors import chunks, distinct
from spacy_san_wsd.storage.arrays import Floats, Ints, pair_keys

# Two indices are packed in one integer, so that pairs sort and compare at once.
_LOW = 0xFFFFFFFF


class Meetings:
    """`entries` goes with the targets, and `owners` and `senses` with the rivals."""

    def __init__(self, network: Network, entries: Ints, owners: Ints, senses: Ints) -> None:
        self._network, self._owners = network, owners
        self._word_rows, self._weights = network.entry_rows[entries], network.rarity[entries]
        self._rows = network.synset_rows[network.thesaurus.senses.synset[senses]]
        # A sense always meets its own word's activation, which is no evidence.
        self._own_overlap = network.own_overlaps[senses]
        if (foreign := network.thesaurus.senses.entry[senses] != entries[owners]).any():
            words = self._word_rows[owners[foreign]]
            self._own_overlap[foreign] = overlaps(network.patterns, words, self._rows[foreign])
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
        words, word_of_target = distinct(pair_keys(scopes, self._word_rows))
        weights = np.bincount(word_of_target, self._weights).astype(np.float32)
        rival_scopes = scopes[self._owners]
        senses, sense_of_rival = distinct(pair_keys(rival_scopes, self._rows))
        received = self._received(words, weights, senses)[sense_of_rival]
        own = weights[word_of_target[self._owners]]
        others = np.bincount(scopes, self._weights)[rival_scopes] - own
        return np.maximum(received - own * self._own_overlap, 0), others

    def _received(self, words: Ints, weights: Floats, senses: Ints) -> Floats:
        patterns = self._network.patterns
        bounds = np.arange((words[-1] >> 32) + 2, dtype=np.int64) << 32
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
