"""A node's sketch: a short vector that is alike for nodes in one region of the network.

Patterns reach two edges from their node. Sketches are what is left of random activation after
many pulses, so they reach further and blur more.
"""

import numpy as np
from scipy.sparse import csr_array, eye_array

from spacy_san_wsd.methods.san.network.pulses import damped, hub_damping
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.storage.arrays import Floats

DIMENSIONS = 128
ROUND_TRIPS = 3


def sketch(edges: csr_array) -> Floats:
    size = edges.shape[0]
    one_pulse = 0.5 * eye_array(size, dtype=np.float32, format="csr") + edges
    forward = damped(one_pulse, hub_damping(one_pulse))
    backward = forward.T.tocsr()
    # RandomState's stream, unlike Generator's, is promised never to change.
    sketches = np.random.RandomState(0).standard_normal((size, DIMENSIONS)).astype(np.float32)
    for _ in range(ROUND_TRIPS):
        sketches = _decorrelated(forward @ (backward @ sketches))
    sketches = unit_rows(sketches)
    return unit_rows(sketches + edges @ sketches)


def _decorrelated(vectors: Floats) -> Floats:
    """Without this, every dimension would drift toward the same few hubs."""
    variances, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    # A thesaurus with fewer synsets than dimensions leaves some axes empty.
    scales = np.maximum(variances, variances[-1] * 1e-6) ** -0.5
    # Rotating back makes the result independent of the signs that `eigh` happens to choose.
    return vectors @ ((axes * scales) @ axes.T).astype(np.float32)
