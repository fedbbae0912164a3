"""Section 3.1: activation spreads in pulses until no node is active."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.networks.network import Network
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged

# Too few for any network to overflow a float in between.
_PULSES_BETWEEN_RESCALING = 16
# Senses in the same position differ only by the order of their sums.
_ROUNDING = 1e-9


class Pulse(NamedTuple):
    """A node's activation is `levels[node] * 2**exponent`, or 0 if the node is inactive."""

    levels: Floats
    exponent: int


def transfer_matrix(network: Network, weights: Floats) -> csr_array:
    """`matrix[k, j]` is the weight from j to k, times the number of nodes that j stands for."""
    sources, targets, _ = network.edges
    places = (targets.astype(np.int32), sources.astype(np.int32))
    return csr_array((weights * network.copies[sources], places), shape=(len(network),) * 2)


def fan_out(network: Network, matrix: csr_array) -> Floats:
    """Equation 4. The matrix has one entry for each neighbour, however many edges lead there."""
    neighbours = np.add.reduceat(network.copies[matrix.indices], matrix.indptr[:-1])
    return 1 - neighbours / network.node_count


def distance_factor(pulse: int) -> float:
    """The 1/(p + 1) of equation 3."""
    return 1 / (pulse + 1)


def output(levels: Floats, factor: float) -> Floats:
    """Equations 1 and 3, given 0 for inactive nodes. The fan-out is part of the matrix."""
    return levels * factor


def activation(matrix: csr_array, outputs: Floats) -> Floats:
    """Equation 2."""
    return matrix @ outputs


def spread(
    matrix: csr_array, levels: Floats, threshold: float, decay: Callable[[int], float]
) -> Iterator[Pulse]:
    """Every pulse, from pulse 0, in which some node reaches the threshold."""
    exponent = 0
    for pulse in count():
        is_active = levels >= math.ldexp(threshold, -exponent)
        levels = levels * is_active
        if pulse % _PULSES_BETWEEN_RESCALING == 0:
            peak, shift = math.frexp(levels.max())
            levels, exponent = np.ldexp(levels, -shift), exponent + shift
        if not (peak and np.count_nonzero(is_active)):
            return
        yield Pulse(levels, exponent)
        levels = activation(matrix, output(levels, decay(pulse)))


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
