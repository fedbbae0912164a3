"""Section 3.1: activation spreads in pulses until no node is active."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.san_paper.equations import activation, drop_inactive
from spacy_san_wsd.methods.san_paper.network import GrownNetwork
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged, owners

# Too few for any network to overflow a float in between.
_PULSES_BETWEEN_RESCALING = 16
# Senses in the same position differ only by the order of their sums.
_ROUNDING = 1e-9


class Pulse(NamedTuple):
    """A node's activation is `levels[node] * exp(log_scale)`, or 0 if the node is inactive."""

    levels: Floats
    log_scale: float


@dataclass(frozen=True, eq=False)
class Circuit:
    """A network, and what each of its edges passes on."""

    network: GrownNetwork
    gains: Floats  # Each edge's weight times its source's fan-out factor and copies.
    matrix: csr_array  # `matrix[k, j]` is the sum of the gains from j to k.

    @classmethod
    def of(
        cls, network: GrownNetwork, weights: Floats, fan_out: Callable[[Floats, int], Floats]
    ) -> "Circuit":
        sources, targets, _ = network.edges
        places = (targets.astype(np.int32), sources.astype(np.int32))
        matrix = csr_array((weights, places), shape=(len(network),) * 2)
        # The matrix has one entry for each neighbour, however many edges lead there.
        copies_at = network.copies[matrix.indices]
        neighbours = np.bincount(owners(matrix.indptr), copies_at, len(network)).astype(float)
        factors = fan_out(neighbours, network.node_count) * network.copies
        matrix.data *= factors[matrix.indices]
        return cls(network, weights * factors[sources], matrix)


def spread(
    matrix: csr_array, levels: Floats, threshold: float, decay: Callable[[int], float]
) -> Iterator[Pulse]:
    """Equation 1: every pulse, from pulse 0, in which some node reaches the threshold.

    Of equation 3's factors, the fan-out is part of `matrix`, and `decay` goes into the scale.
    """
    log_threshold, log_scale = math.log(threshold), 0.0
    for pulse in count():
        limit = max(math.exp(log_threshold - log_scale), sys.float_info.min)
        if not drop_inactive(levels, limit):
            return
        if pulse % _PULSES_BETWEEN_RESCALING == 0:
            peak = levels.max()
            levels, log_scale = levels / peak, log_scale + math.log(peak)
        yield Pulse(levels, log_scale)
        levels, log_scale = activation(matrix, levels), log_scale + math.log(decay(pulse))


def last_active(pulses: Iterable[Pulse], candidates: Ragged) -> tuple[Floats, Ints, int]:
    """Step 3 of section 4.

    Returns each candidate's level in the last pulse in which its word had an active sense, that
    pulse for each word, and the number of pulses.
    """
    history = np.array([pulse.levels[candidates.values] for pulse in pulses])
    had_active = np.logical_or.reduceat(history > 0, candidates.offsets[:-1], axis=1)
    last = len(history) - 1 - had_active[::-1].argmax(axis=0)
    levels = history[last[candidates.owners()], np.arange(len(candidates.values))]
    return levels, last, len(history)


def by_word(levels: Floats, candidates: Ragged) -> list[Floats]:
    """Each word's levels, with those that tie for the highest made exactly equal."""
    highest = np.maximum.reduceat(levels, candidates.offsets[:-1])[candidates.owners()]
    levels = np.where(levels >= highest * (1 - _ROUNDING), highest, levels)
    return [levels[candidates.span(word)] for word in range(len(candidates))]
