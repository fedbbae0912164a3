"""Learning a linear map from the vectors around a word to the vector of its sense."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_san_wsd.methods.probabilities import softmax
from spacy_san_wsd.methods.san.sparse import matrix
from spacy_san_wsd.storage.arrays import Floats, Ints
from spacy_san_wsd.thesaurus.tables import Thesaurus

EPOCHS = 2
USES_IN_STEP = 512
LEARNING_RATE = 0.005
WARM_UP = 50  # Steps. It also keeps the map near zero for a thesaurus with few labelled uses.
COUNT_WEIGHT = 0.7
COMMON_SENSE = 25  # A sense with more uses is sampled less, so that "be" does not set the map.


def learn_projection(
    thesaurus: Thesaurus,
    uses: NDArray[np.int8],
    scale: float,
    senses: Ints,
    vectors: Floats,
    rows: Ints,
    *,
    sharpness: float,
    vector_rate: float = 0.0,
) -> Floats:
    """Softmax regression by Adam: `use @ map @ vector` is to be highest for the labelled sense.

    `rows` gives each sense's row of `vectors`. With a `vector_rate`, they are tuned too, in place.
    """
    counts = np.bincount(senses, minlength=len(thesaurus.senses))
    entries = thesaurus.senses.entry[senses]
    ambiguous = thesaurus.entries.senses.lengths()[entries] > 1
    random = np.random.RandomState(0)
    chances = ambiguous * np.sqrt(COMMON_SENSE / counts[senses])
    draws = (np.flatnonzero(random.rand(len(uses)) < chances) for _ in range(EPOCHS))
    order = np.concatenate([random.permutation(drawn) for drawn in draws])
    learnt, momentum, power = np.zeros((3, uses.shape[1], vectors.shape[1]), np.float32)
    for step, start in enumerate(range(0, len(order), USES_IN_STEP), 1):
        chosen = order[start : start + USES_IN_STEP]
        inputs = uses[chosen] / np.float32(scale)
        projected = inputs @ learnt
        candidates = thesaurus.entries.senses.take(entries[chosen])
        owners, own = candidates.owners(), vectors[rows[candidates.values]]
        right = candidates.values == senses[chosen][owners]
        # The counts take their share, less this very use, so the map learns only what they miss.
        logits = COUNT_WEIGHT * np.log(counts[candidates.values] - right + 0.5)
        logits += sharpness * np.einsum("ij,ij->i", own, projected[owners])
        errors = (softmax(logits, candidates.offsets) - right).astype(np.float32)
        gradient = inputs.T @ (
            csr_array((errors, np.arange(len(errors)), candidates.offsets)) @ own
        )
        momentum += 0.1 * (gradient - momentum)
        power += 0.01 * (gradient**2 - power)
        rate = LEARNING_RATE * min(step / WARM_UP, 1) * (1 - start / len(order)) / (1 - 0.9**step)
        learnt -= rate * momentum / (np.sqrt(power / (1 - 0.99**step)) + 1e-8)
        if vector_rate:
            tuned, place = np.unique(rows[candidates.values], return_inverse=True)
            by_row = matrix(errors, place, owners, (len(tuned), len(chosen)))
            vectors[tuned] -= vector_rate * (by_row @ projected)
    return learnt
