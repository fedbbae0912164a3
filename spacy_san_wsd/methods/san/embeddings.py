"""Node embeddings: short vectors that are alike for the nodes of one region of the network.

Activation vectors reach two edges from their node. An embedding is what is left of random
activation after many pulses, so it reaches further and blurs more.
"""

import numpy as np
from scipy.sparse import csr_array, eye_array

from spacy_san_wsd.methods.san.activation import damped, hub_damping
from spacy_san_wsd.methods.san.vectors import unit_rows
from spacy_san_wsd.storage.arrays import Floats

DIMENSIONS = 128
ROUND_TRIPS = 3


def node_embeddings(edges: csr_array) -> Floats:
    size = edges.shape[0]
    one_pulse = 0.5 * eye_array(size, dtype=np.float32, format="csr") + edges
    forward = damped(one_pulse, hub_damping(one_pulse))
    backward = forward.T.tocsr()
    # RandomState's stream, unlike Generator's, is promised never to change.
    embeddings = np.random.RandomState(0).standard_normal((size, DIMENSIONS)).astype(np.float32)
    for _ in range(ROUND_TRIPS):
        embeddings = _decorrelated(forward @ (backward @ embeddings))
    embeddings = unit_rows(embeddings)
    return unit_rows(embeddings + edges @ embeddings)


def _decorrelated(vectors: Floats) -> Floats:
    """Without this, every dimension would drift toward the same few hubs."""
    variances, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    # A thesaurus with fewer synsets than dimensions leaves some axes empty.
    scales = np.maximum(variances, variances[-1] * 1e-6) ** -0.5
    # Rotating back makes the result independent of the signs that `eigh` happens to choose.
    return vectors @ ((axes * scales) @ axes.T).astype(np.float32)
