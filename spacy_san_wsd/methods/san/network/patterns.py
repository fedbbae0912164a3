"""Patterns as they are stored: a node and its activation in each cell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.san.vectors import chunks
from spacy_san_wsd.storage.arrays import Floats, Ints

Patterns = NDArray[np.uint32]  # (rows, ACTIVE_NODES)

ACTIVE_NODES = 128
LEVEL_BITS = 10
TOP_LEVEL = 2**LEVEL_BITS - 1


def unpack(packed: Patterns) -> tuple[Ints, Floats]:
    """The nodes and their activation. An unused cell is node 0 with none."""
    levels = (packed.view(np.int32) & TOP_LEVEL).astype(np.float32)
    levels *= 1 / TOP_LEVEL
    return (packed >> LEVEL_BITS).astype(np.intp), levels


def overlaps(patterns: Any, first_rows: Ints, second_rows: Ints) -> Floats:
    """The dot product of each pair of rows."""
    found = np.empty(len(first_rows), np.float32)
    for part in chunks(len(found)):
        # Once sorted, a node that both patterns hold lies in two cells side by side.
        cells = np.sort(np.hstack([patterns[first_rows[part]], patterns[second_rows[part]]]))
        left, right = cells[:, :-1], cells[:, 1:]
        products = (left & TOP_LEVEL) * (right & TOP_LEVEL) * ((left ^ right) <= TOP_LEVEL)
        found[part] = products.sum(axis=1) / TOP_LEVEL**2
    return found
